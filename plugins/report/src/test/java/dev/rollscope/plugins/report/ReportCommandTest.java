package dev.rollscope.plugins.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.api.Terminal;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import picocli.CommandLine;

class ReportCommandTest {
    @TempDir
    Path folder;

    private Path page;

    @BeforeEach
    void start(@TempDir Path out) {
        page = out.resolve("report.html");
    }

    /** Single quotes stand for double ones. */
    private Path append(String file, String text) throws IOException {
        return Files.writeString(
                folder.resolve(file), text.replace('\'', '"'), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private static String header(String match, String peer) {
        return "{'type':'header','match':'" + match + "','peer':'" + peer + "'}\n";
    }

    private static String passes(int count, IntFunction<String> state) {
        return IntStream.range(0, count)
                .mapToObj(
                        frame -> "{'frame':%d,'confirmed':%d,'state':%s}\n".formatted(frame, frame, state.apply(frame)))
                .collect(Collectors.joining());
    }

    private Path peer(String name, IntFunction<String> state) throws IOException {
        return append(name + ".jsonl", header("m", name) + passes(10, state));
    }

    private static void run(Path output, Object... args) throws UserException {
        String[] words = Stream.concat(Stream.of("-o", output), Stream.of(args))
                .map(Object::toString)
                .toArray(String[]::new);
        ReportCommand command = new ReportCommand();
        new CommandLine(command)
                .registerConverter(PathPattern.class, PathPattern::parse)
                .parseArgs(words);
        command.run(
                Workbench.load(),
                new Terminal(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false));
    }

    /** The page is well-formed XML too, so a parser can read it as a browser would. */
    private Document report(Object... args) throws Exception {
        run(page, args);
        return DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(page.toFile());
    }

    private static Stream<Node> all(Document html, String tag) {
        NodeList nodes = html.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength()).mapToObj(nodes::item);
    }

    private static List<String> texts(Document html, String tag) {
        return all(html, tag).map(Node::getTextContent).toList();
    }

    @Test
    void aDesyncShowsItsDigitsItsTraceAndItsSpread() throws Exception {
        peer("ann", _ -> "{'x':1.25,'y':0}");
        peer("cho", _ -> "{'x':1.25,'y':0}");
        peer("bob", frame -> "{'x':" + (frame < 4 ? 1.25 : 1.27) + ",'y':" + (frame < 7 ? 0 : 3) + "}");
        append("cho.jsonl", "{'frame':10,");
        Document html = report(folder);
        assertThat(texts(html, "h1")).singleElement().asString().contains("frame 4", "bob");
        assertThat(texts(html, "mark")).containsOnly("7", "3");
        assertThat(texts(html, "figcaption")).containsExactly("Whole match", "x", "y");
        assertThat(texts(html, "tr"))
                .contains("x1.251.271.25+0.02", "7+3y")
                .anyMatch(row -> row.contains("cho.jsonl, line 12"));
    }

    @Test
    void tracesComeWithTheSourceOfTheOneSiteUnlessThatIsRefused() throws Exception {
        // The tests run inside the project, so this file stands in for a game's source.
        String site = "ReportCommandTest.java:1";
        append("ann.jsonl", header("m", "ann") + "{'frame':0,'hash':1,'probes':[['" + site + "',7],['<b>.c:2',8]]}\n");
        append("bob.jsonl", header("m", "bob") + "{'frame':0,'hash':2,'probes':[['<b>.c:2',7]]}\n");
        Document html = report(folder);
        assertThat(texts(html, "tr")).contains("1" + site + "7–", "2<b>.c:287");
        assertThat(texts(html, "p")).contains("1package dev.rollscope.plugins.report;");
        assertThat(all(html, "a").map(link -> ((Element) link).getAttribute("href")))
                .singleElement()
                .asString()
                .contains("://file/")
                .endsWith(site);

        report(folder, "--no-source");
        assertThat(page).content(UTF_8).contains(site).doesNotContain("package dev", "://file/");
    }

    @Test
    void anIntegerDeltaIsExactAndNoLineCrossesFramesWithoutAState() throws Exception {
        for (String peer : List.of("ann", "bob")) {
            for (int frame = 0; frame < 12; frame++) {
                int x = peer.equals("bob") && frame >= 4 ? 983_040 : 0;
                append(
                        peer + ".jsonl",
                        "{'frame':%d,'hash':%d%s}\n"
                                .formatted(
                                        frame,
                                        frame < 4 ? frame : frame + x,
                                        frame % 4 == 0 ? ",'state':{'x':" + x + "}" : ""));
            }
        }
        Document html = report(folder);

        assertThat(texts(html, "tr")).contains("x0983040+983040");
        NodeList paths = html.getElementsByTagName("path");
        assertThat(IntStream.range(0, paths.getLength())
                        .mapToObj(at -> (Element) paths.item(at))
                        .filter(path -> path.getAttribute("class").contains("line"))
                        .map(path -> path.getAttribute("d")))
                .hasSize(2)
                .allSatisfy(steps -> assertThat(steps).matches("(M[^HLM]+){3}"));
    }

    @Test
    void textFromALogStaysTextAndNothingIsFetched() throws Exception {
        String nasty = "</style></title><script>x()</script><img src=//a.example/>&lt;\\\"\\u0000";
        for (String peer : List.of("ann", nasty + "\\ud800")) {
            append(
                    peer.length() + "<b>.jsonl",
                    "{'type':'header','match':'" + nasty + "','peer':'" + peer + "','meta':{'" + nasty + "':1}}\n"
                            + passes(3, _ -> "{'" + nasty + "':'" + peer + "'}") + "{'type':'" + nasty + "'}\n");
        }
        Document html = report(folder);
        assertThat(texts(html, "h1").getFirst())
                .contains("<script>x()</script><img src=//a.example/>&lt;\"\\u0000\\ud800");
        assertThat(all(html, "*").map(Node::getNodeName)).doesNotContain("script", "img", "a", "link", "iframe");
        assertThat(all(html, "*")
                        .map(Node::getAttributes)
                        .flatMap(attributes -> IntStream.range(0, attributes.getLength())
                                .mapToObj(at -> attributes.item(at).getNodeName())))
                .noneMatch(name -> name.matches("src|href|on.*"));
        assertThat(texts(html, "style")).singleElement().asString().doesNotContain("url(", "@import", ">", "<", "&");
    }

    @Test
    void itStaysSmallForALongMatchWithMuchThatDiffers() throws Exception {
        String start = "a".repeat(5_000);
        for (String peer : List.of("ann", "bob")) {
            String fields = IntStream.range(0, 500)
                    .mapToObj(at -> "'f" + at + "':'" + (at == 0 ? start : "") + peer + "'")
                    .collect(Collectors.joining(","));
            append(
                    peer + ".jsonl",
                    header("m", peer)
                            + passes(20_000, frame -> frame == 9_000 ? "{" + fields + "}" : "{'x':" + frame + "}"));
        }
        Document html = report(folder);
        assertThat(Files.size(page)).isLessThan(60_000);
        assertThat(texts(html, "mark")).contains("ann\"", "bob\"");
        assertThat(texts(html, "p")).anyMatch(note -> note.startsWith("460 more"));
        assertThat(texts(html, "figcaption")).anyMatch(caption -> caption.endsWith("8940 to 9060"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'header','version':1}",
                "{'frame':0,'hash':'#'}",
                "{'type':'input','frame':0,'player':1,'value':'#'}",
                "{'frame':-4503599627370496,'hash':1}\n{'frame':4503599627370496,'state':{'x':'#'}}",
                "{'frame':0,'state':{'x':NaN}}\n{'frame':1,'state':{'#':1e308}}\n{'frame':2,'state':{'#':-1e308}}"
            })
    void thinLogsStillGiveAPage(String log) throws Exception {
        append("ann.jsonl", log.replace("#", "a") + "\n");
        append("bob.jsonl", log.replace("#", "b") + "\n");
        assertThat(texts(report(folder), "h1")).singleElement().asString().matches("(Desync|Inconclusive).*");
    }

    @Test
    void whatIsIgnoredIsCounted() throws Exception {
        peer("ann", _ -> "{'x':0}");
        peer("bob", frame -> "{'x':" + frame + "}");
        assertThat(texts(report(folder, "--ignore", "x"), "p"))
                .anyMatch(line -> line.matches("1 ignore rule.* frame 9: x\\."));
    }

    @Test
    void itReplacesAnEarlierPageButNeverALog() throws Exception {
        Path log = Files.move(peer("ann", _ -> "{'x':0}"), folder.resolve("ann.html"));
        Path ruined = append("bob.jsonl", "ruined");
        report(folder);
        report(folder);
        for (Path refused : List.of(log, ruined, folder, log.resolve("x.html"))) {
            assertThatThrownBy(() -> run(refused, folder))
                    .isInstanceOf(UserException.class)
                    .hasMessageContaining(refused.getFileName().toString());
        }
        assertThat(ruined).hasContent("ruined");
        assertThat(Files.readString(log)).startsWith("{");
    }
}
