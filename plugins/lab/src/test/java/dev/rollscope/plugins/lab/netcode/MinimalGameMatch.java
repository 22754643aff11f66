package dev.rollscope.plugins.lab.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.client.RollbackClient;
import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema;
import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema.Attribute;
import dev.rollscope.plugins.lab.netcode.game.DeterministicGame;
import dev.rollscope.plugins.lab.netcode.game.IndexedRandomStream;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.game.NetcodePeerDependencies;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.netcode.server.LockstepServer;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The netcode under a game that has nothing to do with the arena, on a network that a test can tamper with. */
final class MinimalGameMatch {
    static final Attribute SECRET = new Attribute(
            "secret", Attribute.Type.INT, Attribute.Direction.SERVER_TO_CLIENT, Attribute.Broadcast.OWNER);
    static final Attribute READY =
            new Attribute("ready", Attribute.Type.BOOL, Attribute.Direction.SERVER_TO_CLIENT, Attribute.Broadcast.TEAM);
    static final Attribute MOTTO = new Attribute(
            "motto", Attribute.Type.TEXT, Attribute.Direction.CLIENT_TO_SERVER, Attribute.Broadcast.EVERYONE);
    static final int SESSION = 7;

    static class Sum implements DeterministicGame {
        long value;

        @Override
        public void start(long matchSeed) {
            value = matchSeed;
        }

        @Override
        public void step(long[] inputs, Trace trace) {
            for (long input : inputs) {
                value = 31 * value + input;
            }
        }

        @Override
        public void save(VarintBuffer out) {
            out.putZigzag(value);
        }

        @Override
        public void load(VarintBuffer in) {
            value = in.zigzag();
        }

        @Override
        public int hash() {
            return Long.hashCode(value);
        }
    }

    record Datagram(int player, boolean up, ByteBuffer bytes) {}

    final LockstepServer server;
    final List<RollbackClient> clients = new ArrayList<>();
    final List<Sum> games = new ArrayList<>();
    final List<Datagram> sent = new ArrayList<>();
    /** In milliseconds, by player; negative for a link that is cut. */
    final int[] delayUp = {20, 20, 20};

    final int[] delayDown = {20, 20, 20};
    long now;

    private final TreeMap<Long, List<Datagram>> underWay = new TreeMap<>();

    MinimalGameMatch(int frames, Consumer<LabMatchSettings.Builder> tuning) {
        LabAttributeSchema schema = new LabAttributeSchema(List.of(SECRET, READY, MOTTO), List.of(0, 1, 0));
        AgreedMatchParameters lobby = new AgreedMatchParameters(
                "tiny",
                SESSION,
                List.of("a", "b", "c"),
                frames,
                LabMatchSettings.DEFAULT.with(tuning).netcode(),
                schema);
        server = new LockstepServer(lobby, 5, host(false));
        IntStream.range(0, 3).forEach(player -> clients.add(new RollbackClient(lobby, player, host(true))));
    }

    /** Inputs take all 64 bits and change on every frame, which is the worst case for packing. */
    private NetcodePeerDependencies host(boolean up) {
        games.add(new Sum());
        return NetcodePeerDependencies.of(
                games.getLast(),
                (player, frame) -> IndexedRandomStream.mix(1 + 3L * frame + player),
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
        NetcodePeer receiver = datagram.up() ? server : clients.get(datagram.player());
        return receiver.receive(now, datagram.bytes().array(), datagram.bytes().limit());
    }

    long count(int player, NetcodeCounters.Count count) {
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
