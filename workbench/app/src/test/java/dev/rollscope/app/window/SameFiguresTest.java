package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.statediff.StateDiffRow;
import dev.rollscope.app.CommandRun;
import dev.rollscope.ui.debug.panels.statediff.StateDiffMode;
import dev.rollscope.ui.debug.panels.statediff.StateDiffTableModel;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchTimelineData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Node;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** On every sample, the text, the HTML report and the window show the figures that the JSON has. */
class SameFiguresTest {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();
    /** The text lists the fewest differences. */
    private static final int DIFFERENCES_COMPARED = 25;

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> everyOutputShowsTheFiguresOfTheJson() throws Exception {
        window.start(scratch, "debug");
        return Files.readAllLines(WindowDriver.SAMPLES.resolve("index.tsv")).stream()
                .map(line -> line.substring(0, line.indexOf('\t')))
                .map(name -> dynamicTest(name, () -> check(WindowDriver.SAMPLES.resolve(name))));
    }

    private void check(Path sample) {
        Figures json = fromJson(sample);
        assertAll(
                () -> fromText(sample)
                        .assertShows(json, "text", "last agreed", "hash frame", "input frame", "evidence"),
                () -> fromHtml(sample).assertShows(json, "HTML", "ranges"),
                () -> fromWindow(sample).assertShows(json, "window", "odd", "evidence"));
    }

    /** Figures by name. A figure that the output lacks has no entry. */
    private static final class Figures {
        private final Map<String, String> byName = new TreeMap<>();
        private final Map<String, List<String>> pathsByFrame = new TreeMap<>();

        void put(String name, Object value) {
            if (!value.toString().isEmpty()) {
                byName.put(name, value.toString());
            }
        }

        void append(String name, String item) {
            byName.merge(name, item, (earlier, _) -> earlier + "; " + item);
        }

        void putVerdict(String headline) {
            put("verdict", find("^(Desync|In sync|Inconclusive)", headline).toLowerCase(Locale.ROOT));
            put("frame", find("^Desync at frame (-?\\d+)", headline));
            put("headline", headline);
        }

        void putValue(String frame, String path, String side, String value) {
            List<String> paths = pathsByFrame.computeIfAbsent(frame, _ -> new ArrayList<>());
            if (!paths.contains(path) && paths.size() < DIFFERENCES_COMPARED) {
                paths.add(path);
                append("attributes at " + frame, path);
            }
            if (paths.contains(path)) {
                put(path + " at " + frame + " on " + side, value.replace(" ", ""));
            }
        }

        /** A column's title, such as "bob (odd)". */
        String side(String title) {
            String side = title.replace(" (odd)", "");
            if (!side.equals(title) && !byName.getOrDefault("odd", "").contains(side)) {
                append("odd", side);
            }
            return side;
        }

        void putRollbacks(String peer, Object count, Object deepest) {
            put("rollbacks of " + peer, count.toString().replace(",", ""));
            put("deepest rollback of " + peer, deepest.toString().matches("[1-9]\\d*") ? deepest : 0);
        }

        void assertShows(Figures json, String output, String... notShown) {
            Map<String, String> expected = new TreeMap<>(json.byName);
            List.of(notShown).forEach(expected::remove);
            // The report has room for only so many peers, and says how many it leaves out.
            if (byName.remove("peers left out") != null) {
                expected.keySet().removeIf(name -> name.contains("rollback") && !byName.containsKey(name));
            }
            byName.replaceAll((name, shown) -> isCutFrom(shown, expected.get(name)) ? expected.get(name) : shown);
            assertThat(byName).as(output).containsExactlyInAnyOrderEntriesOf(expected);
        }

        private static boolean isCutFrom(String shown, String whole) {
            return whole != null
                    && shown.contains("…")
                    && whole.matches(Pattern.quote(shown).replace("…", "\\E.*\\Q"));
        }
    }

    private static Figures fromJson(Path sample) {
        JsonNode diff = JSON.readTree(CommandRun.of("diff", sample, "--json").out());
        Figures figures = new Figures();
        figures.put("verdict", diff.get("verdict").asString().replace('-', ' '));
        Map.of(
                        "frame", "/frame",
                        "headline", "/summary",
                        "detail", "/detail",
                        "last agreed", "/lastAgreed",
                        "hash frame", "/hashFrame",
                        "input frame", "/inputFrame",
                        "frames compared", "/coverage/compared")
                .forEach((name, key) -> figures.put(
                        name, diff.at(key).isNull() ? "" : diff.at(key).asString()));
        figures.put("peers", diff.get("peers").size());
        for (JsonNode frame : List.of(diff, diff.get("laterStates"))) {
            for (JsonNode difference : frame.path("differences")) {
                difference
                        .get("values")
                        .forEachEntry((side, value) -> figures.putValue(
                                frame.get("frame").asString(),
                                difference.get("path").asString(),
                                side,
                                value.toString()));
            }
        }
        diff.get("odd").forEach(peer -> figures.append("odd", peer.asString()));
        diff.get("ranges").forEach(range -> figures.append("ranges", range.get(0) + " to " + range.get(1)));
        diff.get("causes")
                .forEach(cause -> figures.append(
                        "causes",
                        cause.get("title").asString() + " "
                                + cause.get("confidence").asString()));
        diff.get("causes")
                .forEach(cause -> cause.get("evidence").forEach(line -> figures.append("evidence", line.asString())));
        diff.get("findings")
                .forEach(finding ->
                        figures.append("findings", finding.get("title").asString()));
        for (JsonNode peer :
                JSON.readTree(CommandRun.of("stats", sample, "--json").out()).get("peers")) {
            figures.putRollbacks(peer.get("peer").asString(), peer.get("rollbacks"), peer.get("maxDepth"));
        }
        return figures;
    }

    private static Figures fromText(Path sample) {
        String diff = CommandRun.of("diff", sample).out();
        Figures figures = new Figures();
        figures.putVerdict(diff.lines().toList().get(0));
        figures.put("detail", diff.lines().toList().get(1));
        figures.put(
                "frames compared",
                find("Compared \\D*([\\d,]+) (?:settled )?frames?", diff).replace(",", ""));
        findAll("(\\d+)(?: to (\\d+))?", find("differ in (frames? [^.]+)", diff))
                .forEach(range -> figures.append(
                        "ranges", range.group(1) + " to " + range.group(range.group(2) == null ? 1 : 2)));
        findAll("(?m)^(\\S.*) \\((proven|likely|suspected)\\)$", diff)
                .forEach(cause -> figures.append("causes", cause.group(1) + " " + cause.group(2)));
        findAll("(?m)^  (\\S.*)", find("(?m)^Findings\n((?:  .*\n)+)", diff))
                .forEach(finding -> figures.append("findings", finding.group(1)));
        findAll("(?m)^  At frame (-?\\d+).*\n(?:  .*\n)+", diff).forEach(table -> {
            List<List<String>> rows = table(table.group());
            List<String> sides = rows.getFirst().stream().map(figures::side).toList();
            for (List<String> row : rows.subList(1, rows.size())) {
                IntStream.range(1, row.size())
                        .filter(column -> !row.get(column).matches("-|\\(.*\\)"))
                        .forEach(column -> figures.putValue(
                                table.group(1),
                                row.getFirst().replace(" (order)", ""),
                                sides.get(column),
                                row.get(column)));
            }
        });
        List<List<String>> stats = table(CommandRun.of("stats", sample).out());
        List<String> peers = stats.getFirst();
        Function<String, List<String>> row = title -> stats.stream()
                .filter(cells -> cells.getFirst().equals(title))
                .findFirst()
                .orElseGet(() -> Collections.nCopies(peers.size() + 1, "0"));
        figures.put("peers", peers.size());
        for (int peer = 0; peer < peers.size(); peer++) {
            figures.putRollbacks(
                    peers.get(peer),
                    row.apply("Rollbacks").get(peer + 1),
                    find("(\\d+)", row.apply("Deepest rollback").get(peer + 1)));
        }
        return figures;
    }

    /** Columns are at least three spaces apart. */
    private static List<List<String>> table(String text) {
        return text.lines().map(line -> List.of(line.strip().split(" {3,}"))).toList();
    }

    private Figures fromHtml(Path sample) throws Exception {
        Path file = scratch.resolve("report.html");
        assertThat(CommandRun.of("report", sample, "-o", file).code()).isZero();
        Node page =
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(file.toFile());
        Figures figures = new Figures();
        figures.putVerdict(text(page, "//h1"));
        figures.put("detail", text(page, "//h1/following-sibling::p"));
        figures.put("peers", find("(\\d+) peer", text(page, "//div[@class='masthead']")));
        Map.of("last agreed", "agrees", "hash frame", "hash", "input frame", "inputs", "frames compared", "compared")
                .forEach((name, word) -> figures.put(
                        name,
                        find("^(-?[\\d,]+)", text(page, "//dt[contains(., '" + word + "')]/../dd"))
                                .replace(",", "")));
        texts(page, "//section[starts-with(header/h2, 'Cause')]//h3").forEach(cause -> figures.append("causes", cause));
        texts(page, "//ul[@class='evidence']/li").forEach(line -> figures.append("evidence", line));
        texts(page, "//section[header/h2='Findings']//h3").forEach(title -> figures.append("findings", title));
        for (Node section : nodes(page, "//section[starts-with(header/h2, 'What differs')]")) {
            readStateDiff(section, figures);
        }
        for (Node log : nodes(page, "//section[header/h2='Logs']//tbody/tr")) {
            String rollbacks = text(log, "td[4]");
            figures.putRollbacks(
                    text(log, "td[1]"), find("^([\\d,]*\\d)", rollbacks), find("deepest (\\d+)", rollbacks));
        }
        figures.put("peers left out", text(page, "//section[header/h2='Logs']/p"));
        return figures;
    }

    private static void readStateDiff(Node section, Figures figures) {
        String frame = find("frame (-?\\d+)", text(section, "header/h2"));
        List<String> sides =
                texts(section, ".//thead//th").stream().map(figures::side).toList();
        for (Node row : nodes(section, ".//tbody/tr")) {
            List<Node> cells = nodes(row, "td");
            if (cells.isEmpty()) {
                // A subheading. That of the probes names no frame.
                frame = find("at frame (-?\\d+)", row.getTextContent());
            }
            for (int column = 1; column < cells.size(); column++) {
                String path = cells.getFirst().getTextContent();
                if (!frame.isEmpty()
                        && !path.equals("hash")
                        && text(cells.get(column), "@class").equals("code")) {
                    figures.putValue(
                            frame, path, sides.get(column), cells.get(column).getTextContent());
                }
            }
        }
    }

    private Figures fromWindow(Path sample) {
        Cursor cursor = window.read(window.open(sample).state().cursor()::get);
        MatchTimelineData document = cursor.document();
        Figures figures = new Figures();
        figures.putVerdict(window.text("#verdict-headline"));
        figures.put("detail", window.text("#verdict-detail"));
        figures.put(
                "frames compared",
                find("([\\d,]+) settled frame", window.text("#status")).replace(",", ""));
        figures.put("peers", document.tracks().size());
        document.divergences().forEach(range -> figures.append("ranges", range.first() + " to " + range.last()));
        document.comparison().hashFrame().ifPresent(frame -> figures.put("hash frame", frame));
        document.comparison().inputFrame().ifPresent(frame -> figures.put("input frame", frame));
        String findings = window.text("#finding-list");
        findAll("([^|]+) \\| (proven|likely|suspected) \\|", findings)
                .forEach(cause -> figures.append("causes", cause.group(1).strip() + " " + cause.group(2)));
        document.analysis().findings().stream()
                .filter(finding ->
                        findings.contains(finding.title().replace('\'', '’')) || findings.contains(finding.title()))
                .forEach(finding -> figures.append("findings", finding.title()));
        document.tracks()
                .forEach(track -> figures.putRollbacks(
                        track.peer().name(), track.peer().rollbacks().all().size(), (long) track.depth()
                                .max(document.span().first(), document.span().last())));
        document.analysis().divergence().ifPresent(divergence -> readStateDiff(cursor, divergence, figures));
        return figures;
    }

    /** At the cursor on which the window opens. */
    private static void readStateDiff(Cursor cursor, Divergence divergence, Figures figures) {
        divergence.lastAgreed().ifPresent(frame -> figures.put("last agreed", frame));
        StateDiffTableModel table = StateDiffTableModel.at(
                cursor, divergence.contradiction() == null ? StateDiffMode.PEERS : StateDiffMode.PASSES, false);
        String frame = Long.toString(cursor.frame());
        boolean inputs = false;
        for (StateDiffRow row : table.rows()) {
            if (row.status() == StateDiffRow.Status.SECTION) {
                inputs = row.label().contains("inputs");
                String later = find("at frame (-?\\d+)", row.label());
                frame = inputs ? Long.toString(cursor.frame()) : later.isEmpty() ? frame : later;
            }
            boolean listed = inputs
                    ? row.differs()
                    : row.status() == StateDiffRow.Status.DIFFERS && row.path().isPresent();
            for (StateDiffTableModel.Column column : table.columns()) {
                for (String side : listed && column.text(row).isValue() ? column.sides() : List.<String>of()) {
                    figures.putValue(
                            frame,
                            row.path().map(Object::toString).orElse(row.label()),
                            side,
                            column.text(row).text());
                }
            }
        }
    }

    private static Stream<MatchResult> findAll(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results();
    }

    /** The first group of the first match, or nothing. */
    private static String find(String regex, String text) {
        return findAll(regex, text).map(match -> match.group(1)).findFirst().orElse("");
    }

    private static List<Node> nodes(Node from, String xpath) {
        try {
            List<Node> nodes = new ArrayList<>();
            XPathFactory.newDefaultInstance()
                    .newXPath()
                    .evaluateExpression(xpath, from, XPathNodes.class)
                    .forEach(nodes::add);
            return nodes;
        } catch (XPathExpressionException e) {
            throw new AssertionError(xpath, e);
        }
    }

    private static List<String> texts(Node from, String xpath) {
        return nodes(from, xpath).stream().map(Node::getTextContent).toList();
    }

    private static String text(Node from, String xpath) {
        return texts(from, xpath).stream().findFirst().orElse("");
    }
}
