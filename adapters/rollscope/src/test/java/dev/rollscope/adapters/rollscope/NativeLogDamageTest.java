package dev.rollscope.adapters.rollscope;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.adapters.rollscope.index.NativeLogIndexer;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.model.Event;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NativeLogDamageTest extends NativeLogTestBase {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {'frame':1,,}                           | the JSON is not valid near column 12
            {'frame':1,'state':{'a':[1}             | the JSON stops short near column 27
            {'frame':1}{'frame':2}                  | more text follows the JSON value near column 12
            {'frame':1,'x':oops}                    | the JSON is not valid near column 19
            Loading level 2                         | expected a record's { near column 1
            {'hash':'a'}                            | `frame` is missing
            {'frame':'1'}                           | `frame` must be an integer within ±2^52, not '1'
            {'frame':4503599627370497}              | `frame` must be an integer within ±2^52, not 4503599627370497
            {'frame':1,'hash':1.5}                  | `hash` must be a string or an integer, not 1.5
            {'frame':1,'confirmed':true}            | `confirmed` must be an integer, not true
            {'frame':1,'predicted':true}            | `predicted` must be a list of player ids, not true
            {'frame':1,'inputs':[1]}                | `inputs` must be an object of player ids to inputs, not [1]
            {'frame':1,'state':[1]}                 | `state` must be an object
            {'type':'input','frame':1,'player':0}   | `value` is missing
            {'type':'restore','frame':1,'source':2} | `source` must be one of ring, server, not 2
            {'type':'snapshot','frame':1}           | `state` is missing
            {'type':'gap','count':12}               | the recorder dropped 12 records here
            """)
    void aDamagedLineIsAProblemAndAGap(String line, String cause) throws Exception {
        Recording log = read("{'frame':0}", line, "{'frame':2}");
        assertThat(problems()).containsExactly("DAMAGE ann.jsonl, line 2: " + cause);
        assertThat(frames(log)).containsExactly(0L, 2L);
        assertThat(events(log)).containsExactly(new Event.Gap());
        assertThat(log.events().passesBefore(0)).isEqualTo(1);
    }

    @Test
    void zerosAreDamageEvenWhereTheBracketsBalance() throws Exception {
        read("{'frame':0}", "{'frame':1,'state':{'x':123456789\0\0\0\0,987654321}}");
        assertThat(problems())
                .containsExactly("DAMAGE ann.jsonl, line 2: the text is overwritten with zeros near column 34");
    }

    @Test
    void aFieldThatOnlyFeedsChartsIsLostAlone() throws Exception {
        Recording log = read("{'frame':0,'t':'noon','probes':7}", "{'frame':1,'t':[]}", "{'type':'packet','dir':'up'}");
        assertThat(log.passes().get(0)).isEqualTo(Pass.bare(0));
        assertThat(events(log)).isEmpty();
        assertThat(problems()).hasSize(3).allMatch(problem -> problem.startsWith("NOTE"));
    }

    @Test
    void aBadLocalPatternWithholdsStatesButNotHashes() throws Exception {
        Recording log = read("{'type':'header','peer':'a','local':['x[']}", "{'frame':0,'hash':1,'state':{}}");
        assertThat(log.header().peer()).isEqualTo("a");
        assertThat(log.passes().hash(0)).isEqualTo(new Hash.Int(1));
        assertThatThrownBy(log.passes().state(0)::read).hasMessageContaining("line 1: `local` has a bad pattern");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'meta':'C:\\games'}", "}", "'ringSize':2", "'ringSize':2{'frame':0}"})
    void aDamagedHeaderKeepsItsSoundFields(String rest) throws Exception {
        RecordingHeader header =
                read("{'type':'header','local':['cam']," + rest, "{'frame':0}").header();
        assertThat(header.local()).containsExactly(PathPattern.parse("cam"));
        assertThat(header.ringSize()).isEmpty();
        assertThat(problems()).singleElement().asString().contains("line 1", "the JSON");
    }

    @Test
    void aNewerVersionIsNotGuessedAt() throws Exception {
        assertThat(readAll("{'type':'header','version':2}", "{'frame':0}", "?")).isEmpty();
        assertThat(problems())
                .containsExactly(
                        "UNREADABLE ann.jsonl, line 1: the log is of version 2, and this Rollscope reads only version 1");
    }

    @Test
    void utf16IsNamed() throws Exception {
        byte[] content = "\uFEFF{\"frame\":0}\r\n".getBytes(UTF_16LE);
        assertThat(new NativeLogAdapter().claims(content)).isTrue();
        assertThat(readBytes(content)).isEmpty();
        assertThat(problems()).singleElement().asString().contains("UNREADABLE", "UTF-16", "save it as UTF-8");
    }

    @Test
    void aStateThatDoesNotDecodeSaysWhere() throws Exception {
        RecordedPasses passes =
                read("{'frame':0,'state':{'x':1..2}}", "{'frame':1,'blob':'*'}").passes();
        assertThatThrownBy(passes.state(0)::read).hasMessageStartingWith("ann.jsonl, line 1: the JSON is not valid");
        assertThatThrownBy(passes.state(1)::read).hasMessageContaining("line 2: `blob` must be a string of base64");
    }

    @Test
    void aChangeOnDiskIsNoticed() throws Exception {
        StateRef state = read("{'frame':0,'state':{'x':1}}").passes().state(0);
        Files.write(path(), bytes("{'frame':0,'state':{'x':2}}"));
        assertThatThrownBy(state::read).hasMessage("ann.jsonl, line 1: the file has changed since it was opened");
    }

    @Test
    void aFileThatShrinksKeepsWhatWasRead() throws Exception {
        Files.write(path(), bytes("{'frame':0}\n".repeat(3)));
        reading = new Reading(List.of());
        try (LogFile file = LogFile.open(path(), 0)) {
            NativeLogIndexer indexer = new NativeLogIndexer(file, reading);
            indexer.line(new LogLine(bytes("{'frame':0}"), 0, 11, 1, 0, true));
            Files.write(path(), new byte[0]);
            indexer.index(indexer);
        }
        assertThat(frames(reading.recordings().getFirst())).containsExactly(0L);
        assertThat(problems()).singleElement().asString().startsWith("DAMAGE ann.jsonl, line 2: cannot be read");
    }

    @Test
    void bareCarriageReturnsAreNamed() throws Exception {
        assertThat(readBytes(bytes("{'frame':0}\r{'frame':1}\r"))).isEmpty();
        assertThat(problems()).singleElement().asString().contains("UNREADABLE", "carriage return");
    }
}
