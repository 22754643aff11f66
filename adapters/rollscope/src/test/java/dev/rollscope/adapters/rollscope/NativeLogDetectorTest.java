package dev.rollscope.adapters.rollscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.adapter.Adapter;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeLogDetectorTest {
    private static boolean claims(String text) {
        byte[] bytes = NativeLogTestBase.bytes(text);
        return new NativeLogAdapter().claims(Arrays.copyOf(bytes, Math.min(bytes.length, Adapter.HEAD_BYTES)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'frame':120}",
                "{'frame':120,'hash':'9f','fps':60}\n{'fra",
                "\uFEFF\r\n  { 'hash': 1, 'frame': 120 }\r\n\0\0\0",
                "{'type':'header'}",
                "{'type':'header','ver",
                "{'type':'input','frame':0,'player':0,'value':0}",
                "{'type':'snapshot','frame':0,'state':{}}",
                "ate':{}}\n{'type':'chat'}\n{\n{'frame':1}\n",
                "{'frame':1,'t':1,'a':1,'b':2}\n{'frame':2,'t':2,'a':1,'b':2}\n",
                "{'frame':1},\n{'frame':2},\n"
            })
    void claimsItsOwn(String text) {
        assertThat(claims(text)).isTrue();
    }

    @Test
    void claimsALogWhoseFirstLineOutrunsTheHead() {
        assertThat(claims("{'state':{'x':[" + "1,".repeat(50_000) + "1]},'frame':0}\n"))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "frame,hash\n1,2\n",
                "{}",
                "{'frame':120,'hash':'9f','units':[]}",
                "{'frame':1,'sum':1}\n{'frame':2,'sum':1}\n{'frame':3,'su",
                "{'frame':1,'inputs':{},'log_type':1}\n{'frame':2,'log_type':1}\n",
                "{'verdict':'desync','frame':87}",
                "{'title':'a','frame':87,'width':3}\n",
                "{\n  'frame': 87,\n  'rows': [\n    {'frame': 1}\n  ]\n}\n",
                "{'frame': 87,\n 'hash': 1}\n",
                "{'tick':87,'units':[\n{'frame':1,'state':2},\n{'frame':4,'state':2},\n{'id':3}]}\n",
                "[\n{'frame':1},\n{'frame':2}\n]\n",
                "{'type':'end','job':3}\n{'level':'info'}\n"
            })
    void refusesOthers(String text) {
        assertThat(claims(text)).isFalse();
    }
}
