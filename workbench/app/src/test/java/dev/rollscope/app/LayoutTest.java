package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The bytes here are literals, so that no encoder can share a mistake with the reader. */
class LayoutTest {
    private static final String UNITS = """
            {'types':{'Unit':[{'name':'uid','type':'u8'},{'name':'x','type':'i16','scale':256},{'pad':1}]},
             'state':[{'name':'tick','type':'u8'},{'name':'units','type':'Unit','count':'u8','id':'uid'}]}""";

    @TempDir
    Path folder;

    private Path peer(String name, String layout, String hex) throws IOException {
        String blob = Base64.getEncoder().encodeToString(HexFormat.of().parseHex(hex.replace(" ", "")));
        return new TestLogWriter(folder)
                .append(
                        name + ".jsonl",
                        "{'type':'header','layout':" + layout.replace("\n", "") + "}\n{'frame':0,'confirmed':0,'blob':'"
                                + blob + "'}\n");
    }

    private JsonNode state(String fields, String hex) throws IOException {
        Files.deleteIfExists(folder.resolve("ann.jsonl"));
        return CommandRun.of("state", peer("ann", "{'state':[" + fields + "]}", hex), "--frame", 0)
                .json();
    }

    private void assertReads(String fields, String hex, String expected) throws IOException {
        assertThat(state(fields, hex)).isEqualTo(CommandRun.expected(expected));
    }

    @Test
    void numbersOfEveryWidthAndOrder() throws IOException {
        assertReads(
                "{'name':'a','type':'i16'},{'name':'b','type':'u16','byteOrder':'big'},{'name':'c','type':'u64'},{'name':'d','type':'i24'}",
                "feff 0102 ffffffffffffffff 000080",
                "{'a':-2,'b':258,'c':18446744073709551615,'d':-8388608}");
        assertReads(
                "{'name':'f','type':'f32'},{'name':'d','type':'f64','byteOrder':'big'},{'name':'on','type':'bool'}",
                "0000c03f c004000000000000 01",
                "{'f':1.5,'d':-2.5,'on':true}");
        assertReads(
                "{'name':'v','type':'varint'},{'name':'z','type':'zigzag','count':3},{'name':'x','type':'i32','scale':65536}",
                "ac02 01 02 ffffffffffffffffff01 0180ffff",
                "{'v':300,'z':[-1,1,-9223372036854775808],'x':-0.4999847412109375}");
    }

    @Test
    void stringsEnumsAndFlags() throws IOException {
        assertReads(
                "{'name':'s','type':'string'},{'name':'t','type':'string','length':'u16'},{'name':'c','type':'string','length':4}",
                "03e6829f 02006869 610099aa",
                "{'s':'悟','t':'hi','c':'a'}");
        assertReads(
                "{'name':'e','type':'u8','enum':['idle','run'],'count':2},{'name':'f','type':'u8','flags':{'0':'alive','2':'hidden'}}",
                "01 07 81",
                "{'e':['run',7],'f':{'alive':true,'hidden':false,'bit7':true}}");
    }

    @Test
    void variantsOptionalFieldsAndPadding() throws IOException {
        String things =
                "{'name':'n','type':'u8'},{'align':2},{'name':'things','count':'n','type':[{'name':'kind','type':'u8','enum':['rock','hero']},"
                        + "{'switch':'kind','cases':{'rock':[],'hero':[{'name':'hp','type':'u8'},{'name':'pet','type':'u8','optional':true}]}}]}";
        assertReads(
                things,
                "03 99 00 010500 01060109",
                "{'n':3,'things':[{'kind':'rock'},{'kind':'hero','hp':5},{'kind':'hero','hp':6,'pet':9}]}");
        assertReads(
                "{'name':'f','type':'u8','flags':['a','b']},{'name':'x','type':'u8','if':'f.a'},{'name':'y','type':'u8','if':'f.b','count':'rest'}",
                "02 0708",
                "{'f':{'a':false,'b':true},'y':[7,8]}");
    }

    @Test
    void aDifferenceIsNamedAndPaddingIsNone() throws IOException {
        peer("ann", UNITS, "00 02 070001aa 090002aa");
        Path bob = peer("bob", UNITS, "00 02 070001bb 090002cc");
        assertThat(CommandRun.of("diff", folder).code()).isZero();
        Files.delete(bob);
        peer("bob", UNITS, "00 02 070001aa 090102aa");
        assertThat(CommandRun.of("diff", folder, "--json").json().get("differences"))
                .isEqualTo(CommandRun.expected(
                        "[{'path':'units[uid=9].x','kind':'value','values':{'ann':2,'bob':2.00390625}}]"));
    }

    @Test
    void whereItDoesNotFitTheOffsetIsGiven() throws IOException {
        peer("ann", UNITS, "00 03 070001aa 090002aa");
        peer("bob", UNITS, "00 03 070001aa 090102aa");
        JsonNode report = CommandRun.of("diff", folder, "--json").json();
        assertThat(report.at("/differences/0/path").asString()).isEqualTo("blob[7]");
        assertThat(report.at("/problems/0/message").asString())
                .contains("units[2].uid", "at byte 10 runs past the end");
    }

    @Test
    void aConditionAndACaseGoByTheStoredNumber() throws IOException {
        assertReads(
                "{'name':'w','type':'u8','enum':['none','gun']},{'name':'ammo','type':'u8','if':'w'},{'switch':'w','cases':{'0':[{'name':'hp','type':'u8'}]}}",
                "00 32",
                "{'w':'none','hp':50}");
    }

    private Path hashed(String name, String header, String base64) throws IOException {
        return new TestLogWriter(folder)
                .append(
                        name + ".jsonl",
                        "{'type':'header'" + header + "}\n{'frame':0,'confirmed':0,'hash':'a','blob':'" + base64
                                + "'}\n");
    }

    @Test
    void onePeersLayoutServesBothAndEqualHashesExcuseNoBytes() throws IOException {
        hashed("ann", ",'layout':{'state':[{'name':'a','type':'u8'}]}", "BwA=");
        hashed("bob", "", "BwE=");
        assertThat(CommandRun.of("diff", folder, "--json")
                        .json()
                        .at("/differences/0/path")
                        .asString())
                .isEqualTo("blob");
    }

    /** Both are the same 32-bit float. */
    @Test
    void fixedPointStaysExactThroughConverting(@TempDir Path converted) throws IOException {
        String header = ",'layout':{'state':[{'name':'x','type':'u32','scale':1000}]}";
        hashed("ann", header, "AeH1BQ==");
        hashed("bob", header, "AuH1BQ==");
        assertThat(CommandRun.of("convert", folder, "-o", converted).code()).isZero();
        assertThat(CommandRun.of("diff", converted).out()).contains("Desync", "100000.001", "100000.002");
    }

    @Test
    void noCountOrRecursionRunsAway() throws IOException {
        assertThat(state("{'name':'a','type':'bytes','length':'u64'}", "ffffffffffffff7f")
                        .get("misfit")
                        .asString())
                .contains("count of");
        assertThat(CommandRun.of("state", peer("bob", "{'types':{'A':'A'},'state':'A'}", "00"), "--frame", 0)
                        .out())
                .contains("limit");
    }

    @Test
    void aWrongLayoutIsNamedAndProvesNothing() throws IOException {
        peer("ann", UNITS.replace("'scale'", "'scael'"), "00 00");
        peer("bob", UNITS.replace("'i16'", "'short'"), "01 00");
        CommandRun run = CommandRun.of("diff", folder);
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.out())
                .contains("ann.jsonl, line 1", "types.Unit[1]: \"scael\" means nothing", "there is no type \"short\"");
    }

    @Test
    void aButtonMaskReadsAsNames() throws IOException {
        String header =
                "{'type':'header','layout':{'input':[{'name':'keys','type':'u8','flags':['up','fire']},{'name':'aim','type':'i8'}]}}\n";
        new TestLogWriter(folder).append("ann.jsonl", header + "{'frame':0,'confirmed':0,'inputs':{'0':65281}}\n");
        new TestLogWriter(folder).append("bob.jsonl", header + "{'frame':0,'confirmed':0,'inputs':{'0':'A/8='}}\n");
        assertThat(CommandRun.of("diff", folder, "--json").json().get("differences"))
                .isEqualTo(CommandRun.expected(
                        "[{'path':'inputs.0.keys.fire','kind':'input','values':{'ann':false,'bob':true}}]"));
    }
}
