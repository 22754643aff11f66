package dev.rollscope.plugins.diagnosis.evidence.state;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds where the peers' headers disagree about the build, the settings or the platform. */
public final class HeaderMetaDiff {
    /** Words in the key of something that has to be the same on every peer. */
    private static final Set<String> SHARED = Set.copyOf(MessagePhrases.wordsOf(
            "build version commit revision mod mods config setting settings options difficulty rules ruleset seed"
                    + " map level content dlc"));

    private static final Set<String> MACHINE =
            Set.of("platform", "os", "arch", "architecture", "cpu", "compiler", "runtime", "gpu", "driver");

    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]+");

    /** Systems, processors, compilers and stores, as build labels name them. */
    private static final Pattern PLATFORM = Pattern.compile(
            "(?<![a-z])(standalone)?(win(dows)?|linux|ubuntu|mac(os)?x?|osx|darwin|android|ios|ps[45]|playstation|xbox(one)?|xsx|switch|nx"
                    + "|web(gl)?|wasm|html5|pc|steam(deck|os)?|deck|quest|epic|gog|x86([_-]64)?|x64|amd64|i[36]86|arm(64|v7a?)?|aarch64|universal"
                    + "|msvc|mingw|gcc|gnu|musl|clang|apple|unknown|mono|il2cpp)(32|64)?(player|editor)?(?![a-z])",
            Pattern.CASE_INSENSITIVE);

    /** One key of {@code meta}, with the peers that give each of its values. */
    public record Entry(String key, Map<Value, List<String>> peersByValue) {
        /** {@code build is "1.4" on ann and bob, and "1.5" on cho}. */
        public String sentence() {
            List<String> groups = new ArrayList<>();
            peersByValue.forEach(
                    (value, peers) -> groups.add(EvidenceText.value(value) + " on " + MessagePhrases.list(peers)));
            List<Value> values = List.copyOf(peersByValue.keySet());
            return "The header's " + key + " is " + String.join(", but ", groups) + "."
                    + (values.size() == 2 && LogRoundingDetector.isRoundedToDouble(values.getFirst(), values.getLast())
                            ? " One is the other rounded to a double, as many JSON readers do."
                            : "");
        }

        /** Whether every two peers that desynced have different values for this key. */
        public boolean separates(PeerSidesAtDivergence onset) {
            return peersByValue.size() > 1 && onset.pairs().stream().noneMatch(this::isSameOn);
        }

        private boolean isSameOn(ComparedPassPair pair) {
            List<String> both = List.of(pair.peerA().name(), pair.peerB().name());
            return peersByValue.values().stream().anyMatch(peers -> peers.containsAll(both));
        }
    }

    private HeaderMetaDiff() {}

    /** The keys that should have the same value on every peer, but do not. */
    public static List<Entry> conflicts(List<Peer> peers) {
        return entries(peers)
                .filter(entry ->
                        keyHasWord(entry, SHARED) && !keyHasWord(entry, MACHINE) && differsBeyondPlatform(entry, peers))
                .toList();
    }

    /** "1.0-win64" and "1.0-linux" are one build. */
    private static boolean differsBeyondPlatform(Entry entry, List<Peer> peers) {
        Set<String> machineWords = machines(peers).stream()
                .flatMap(machine -> machine.peersByValue.keySet().stream())
                .flatMap(value -> parts(JsonPrinter.text(value)))
                .filter(part -> !Character.isDigit(part.charAt(0)))
                .collect(Collectors.toSet());
        Function<Value, List<String>> build = value -> value instanceof Value.Text(String label)
                ? parts(PLATFORM.matcher(label).replaceAll(" "))
                        .filter(part -> !machineWords.contains(part))
                        .toList()
                : List.of(JsonPrinter.text(value));
        return entry.peersByValue.keySet().stream().map(build).distinct().count() > 1;
    }

    private static Stream<String> parts(String label) {
        return SEPARATORS.splitAsStream(label.toLowerCase(Locale.ROOT)).filter(part -> !part.isEmpty());
    }

    public static List<Entry> machines(List<Peer> peers) {
        return entries(peers).filter(entry -> keyHasWord(entry, MACHINE)).toList();
    }

    /** The keys that two peers or more give. */
    public static Stream<Entry> entries(List<Peer> peers) {
        Map<String, Map<Value, List<String>>> byKey = new LinkedHashMap<>();
        for (Peer peer : peers) {
            StructValue meta = peer.recording().header().meta();
            for (int field = 0; field < meta.size(); field++) {
                byKey.computeIfAbsent(meta.key(field), _ -> new LinkedHashMap<>())
                        .computeIfAbsent(meta.value(field), _ -> new ArrayList<>())
                        .add(peer.name());
            }
        }
        return byKey.entrySet().stream()
                .filter(key ->
                        key.getValue().values().stream().mapToInt(List::size).sum() > 1)
                .map(key -> new Entry(key.getKey(), key.getValue()));
    }

    private static boolean keyHasWord(Entry entry, Set<String> words) {
        return MessagePhrases.wordsOf(entry.key).stream().anyMatch(words::contains);
    }
}
