package dev.rollscope.adapters.snapshots;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.kit.AdapterTestMatch;
import dev.rollscope.adapters.kit.LogFuzzer;
import dev.rollscope.adapters.kit.LogMutator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotLayoutFuzzTest {
    private static final String EVERY_TYPE = """
            {'rollscopeLayout':1,'local':['name'],'tickRate':20,'input':[{'name':'keys','type':'u8','flags':['up']}],
            'types':{'Unit':[{'name':'id','type':'varint'},{'name':'kind','type':'u8','enum':['rock','hero']},
            {'switch':'kind','cases':{'hero':[{'name':'pet','type':'Unit','optional':true}],'default':'f32'}}]},
            'state':[{'name':'n','type':'u16','byteOrder':'big'},{'align':4},{'name':'f','type':'u8','flags':{'1':'on'}},
            {'name':'x','type':'zigzag','scale':1000,'if':'f.on'},{'name':'name','type':'string'},{'pad':1},
            {'name':'units','type':'Unit','count':'n'},{'name':'raw','type':'bytes','length':'u32'},
            {'name':'tail','type':'i64','count':'rest'}]}""".replace('\'', '"');

    private static final byte[] SNAPSHOT = HexFormat.of()
            .parseHex("00020000 02 ac02 026869 00 070101 08000000803f 090100 02000000aabb 0100000000000080"
                    .replace(" ", ""));

    @TempDir
    Path root;

    private static String log(byte[] layout, byte[] snapshot) {
        return "{\"type\":\"header\",\"layout\":%s}\n{\"frame\":0,\"inputs\":{\"0\":1},\"blob\":\"%s\"}\n"
                .formatted(
                        new String(layout, UTF_8).replace("\n", ""),
                        Base64.getEncoder().encodeToString(snapshot));
    }

    @Test
    void aDamagedLayoutFileOrSnapshotFileGivesAResultOrAClearMessage() throws IOException {
        AdapterTestMatch match = AdapterTestMatch.inSync("files")
                .file("layout.json", EVERY_TYPE)
                .file("ann/0.bin", SNAPSHOT)
                .file("bob/0.bin", SNAPSHOT);
        LogFuzzer.assertResultOrClearMessage(match, root, LogMutator::mutate);
    }

    @Test
    void aDamagedHeaderLayoutOrBlobGivesAResultOrAClearMessage() throws IOException {
        byte[] layout = EVERY_TYPE.getBytes(UTF_8);
        AdapterTestMatch match = AdapterTestMatch.inSync("blobs")
                .file("ann.jsonl", log(layout, SNAPSHOT))
                .file("bob.jsonl", log(layout, SNAPSHOT));
        LogFuzzer.assertResultOrClearMessage(
                match,
                root,
                (mutator, _) -> log(mutator.mutate(layout), SNAPSHOT).getBytes(UTF_8));
        LogFuzzer.assertResultOrClearMessage(
                match,
                root,
                (mutator, _) -> log(layout, mutator.mutate(SNAPSHOT)).getBytes(UTF_8));
    }
}
