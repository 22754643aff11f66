package dev.rollscope.lab.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.lab.match.MatchSettings;
import dev.rollscope.lab.netcode.client.Client;
import dev.rollscope.lab.netcode.peer.Peer;
import dev.rollscope.lab.netcode.server.Server;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The netcode under a game that has nothing to do with the arena, on a network that a test can tamper with. */
final class TinyMatch {
    static final Attribute SECRET = new Attribute(
            "secret", Attribute.Type.INT, Attribute.Direction.SERVER_TO_CLIENT, Attribute.Broadcast.OWNER);
    static final Attribute READY =
            new Attribute("ready", Attribute.Type.BOOL, Attribute.Direction.SERVER_TO_CLIENT, Attribute.Broadcast.TEAM);
    static final Attribute MOTTO = new Attribute(
            "motto", Attribute.Type.TEXT, Attribute.Direction.CLIENT_TO_SERVER, Attribute.Broadcast.EVERYONE);
    static final int SESSION = 7;

    static class Sum implements Game {
        long value;

        @Override
        public void start(long motherSeed) {
            value = motherSeed;
        }

        @Override
        public void step(long[] inputs, Trace trace) {
            for (long input : inputs) {
                value = 31 * value + input;
            }
        }

        @Override
        public void save(Buffer out) {
            out.putZigzag(value);
        }

        @Override
        public void load(Buffer in) {
            value = in.zigzag();
        }

        @Override
        public int hash() {
            return Long.hashCode(value);
        }
    }

    record Datagram(int player, boolean up, ByteBuffer bytes) {}

    final Server server;
    final List<Client> clients = new ArrayList<>();
    final List<Sum> games = new ArrayList<>();
    final List<Datagram> sent = new ArrayList<>();
    /** In milliseconds, by player; negative for a link that is cut. */
    final int[] delayUp = {20, 20, 20};

    final int[] delayDown = {20, 20, 20};
    long now;

    private final TreeMap<Long, List<Datagram>> underWay = new TreeMap<>();

    TinyMatch(int frames, Consumer<MatchSettings.Builder> tuning) {
        Schema schema = new Schema(List.of(SECRET, READY, MOTTO), List.of(0, 1, 0));
        Lobby lobby = new Lobby(
                "tiny",
                SESSION,
                List.of("a", "b", "c"),
                frames,
                MatchSettings.DEFAULT.with(tuning).netcode(),
                schema);
        server = new Server(lobby, 5, host(false));
        IntStream.range(0, 3).forEach(player -> clients.add(new Client(lobby, player, host(true))));
    }

    /** Inputs take all 64 bits and change on every frame, which is the worst case for packing. */
    private Host host(boolean up) {
        games.add(new Sum());
        return Host.of(
                games.getLast(),
                (player, frame) -> RandomStream.mix(1 + 3L * frame + player),
                (player, channel, data, length) -> {
                    Datagram datagram = new Datagram(player, up, ByteBuffer.wrap(Arrays.copyOf(data, length)));
                    sent.add(datagram);
                    int delay = (up ? delayUp : delayDown)[player];
                    return delay >= 0
                            && underWay.computeIfAbsent(now + 1000L * delay, at -> new ArrayList<>())
                                    .add(datagram);
                });
    }

    void cut(int player) {
        delay(player, -1);
    }

    void delay(int player, int millis) {
        delayUp[player] = millis;
        delayDown[player] = millis;
    }

    void run(int millis) {
        for (long end = now + 1000L * millis; now < end; now += 1000) {
            while (!underWay.isEmpty() && underWay.firstKey() <= now) {
                underWay.pollFirstEntry().getValue().forEach(this::deliver);
            }
            server.update(now);
            clients.forEach(client -> client.update(now));
        }
    }

    @SuppressWarnings("ByteBufferBackingArray")
    int deliver(Datagram datagram) {
        Peer receiver = datagram.up() ? server : clients.get(datagram.player());
        return receiver.receive(now, datagram.bytes().array(), datagram.bytes().limit());
    }

    long count(int player, Counters.Count count) {
        return clients.get(player).counters().get(count);
    }

    void assertEndsInSync() {
        for (int second = 0; second < 100 && !server.finished(); second++) {
            run(1000);
        }
        assertThat(server.finished()).isTrue();
        assertThat(games).extracting(game -> game.value).containsOnly(games.getFirst().value);
        assertThat(sent).allMatch(datagram -> datagram.bytes().limit() < 1200);
    }
}
