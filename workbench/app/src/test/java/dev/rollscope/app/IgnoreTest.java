package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.settings.IgnoreRules;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IgnoreTest {
    @TempDir
    Path folder;

    private Path match() throws IOException {
        TestLogWriter logs = new TestLogWriter(Files.createDirectory(folder.resolve("logs")));
        logs.peer("ann", frame -> "{'hp':" + frame + ",'units':[{'id':1,'anim':1},{'id':2,'anim':1}]}");
        logs.peer("bob", frame -> "{'hp':" + frame + ",'units':[{'id':1,'anim':1},{'id':2,'anim':2}]}");
        return logs.folder();
    }

    private Path rules(String text) throws IOException {
        return Files.writeString(folder.resolve(IgnoreRules.FILE_NAME), text);
    }

    @Test
    void whatIsIgnoredIsCounted() throws IOException {
        Path logs = match();
        Path rules = rules("\uFEFF# cosmetic\r\n\r\n  units[*].anim \r\n");
        assertThat(CommandRun.of("diff", logs, "--ignore-file", rules).out())
                .contains("In sync", "1 ignore rule", "2 attributes", "frame 9");
        assertThat(CommandRun.of("diff", logs, "--ignore-file", rules, "--json")
                        .json()
                        .get("ignored"))
                .isEqualTo(CommandRun.expected("{'rules':['units[*].anim'],'frame':9,'attributes':2,'differing':1}"));
    }

    @Test
    void aFileBesideTheLogsHidesNothing() throws IOException {
        Path logs = match();
        Files.writeString(logs.resolve(IgnoreRules.FILE_NAME), "**");
        assertThat(CommandRun.of("diff", logs).code()).isEqualTo(1);
    }

    @Test
    void aBadFileIsRefusedWithItsPlace() throws IOException {
        Path logs = match();
        CommandRun.of("diff", logs, "--ignore-file", rules("hp\nunits[\n"))
                .assertFails(IgnoreRules.FILE_NAME, "line 2", "not a path");
        CommandRun.of("diff", logs, "--ignore-file", folder.resolve("none")).assertFails("There is no file");
        Path wide = Files.writeString(folder.resolve("wide"), "hp", StandardCharsets.UTF_16);
        CommandRun.of("diff", logs, "--ignore-file", wide).assertFails("not UTF-8");
    }

    @Test
    void theFileIsSoughtUpToTheRepositorysRoot() throws IOException {
        Path outer = rules("hp\n");
        Path deep = Files.createDirectories(folder.resolve("game/src"));
        assertThat(IgnoreRules.fileFor(deep)).isEqualTo(outer);
        Files.createDirectory(folder.resolve("game/.git"));
        assertThat(IgnoreRules.fileFor(deep)).isEqualTo(folder.resolve("game").resolve(IgnoreRules.FILE_NAME));
    }

    @Test
    void editsKeepCommentsAndWhatOthersAdded() throws IOException, UserException {
        Path file = rules("# ours\r\na");
        IgnoreRules rules = IgnoreRules.read(file, List.of());
        rules("# ours\r\na\r\nb");
        rules = rules.with(PathPattern.parse("c")).without(PathPattern.parse("a"));
        assertThat(file).hasBinaryContent("# ours\r\nb\r\nc\r\n".getBytes(StandardCharsets.UTF_8));
        assertThat(rules.patterns()).map(PathPattern::toString).containsExactly("b", "c");
    }

    @Test
    void aKindLeavesOutWhichEntityItIs() {
        AttributePath path = AttributePath.parse("teams.7.units[id=3].slots[2][\"a b\"].x");
        assertThat(PathPattern.kindOf(path)).hasToString("teams.*.units[*].slots[*][\"a b\"].x");
        assertThat(AttributePathPatternMatcher.of(List.of(PathPattern.kindOf(path)))
                        .covers(path))
                .isTrue();
    }
}
