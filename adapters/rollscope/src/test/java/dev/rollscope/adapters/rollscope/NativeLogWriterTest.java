package dev.rollscope.adapters.rollscope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.RecordingExporter;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

class NativeLogWriterTest extends NativeLogTestBase {
    private static final String LOG = """
            {'type':'header','version':1,'match':'m','peer':'é','role':'server','players':['0'],'tickRate':60.0,'ringSize':8,\
            'inputRingSize':9,'inputDelay':2,'floatBits':32,'partialInputs':true,'names':{'0':'Ann'},'teams':{'0':'red'},'meta':{'a':1},'local':['**._*'],\
            'rng':['seed'],'attributes':{'hp':{'type':'int','owner':'0'}},'lists':{'calls':'sequence','units':{'by':'name'}}}
            {'frame':7,'t':1.5,'us':2.0,'confirmed':6,'inputs':{'0':1},'predicted':['1'],'hash':18446744073709551615,\
            'probes':[['a','0x1f']],'events':[{'name':'hit'}],'zones':{'a':1.0},'bytes':4,'state':{'calls':[1],'units':[{'name':'NaN'}]}}
            {'frame':8,'probes':[]}
            {'type':'input','frame':7,'t':2.0,'player':'1','value':null}
            {'type':'restore','frame':6,'source':'server','hash':5,'state':{'x':-0.0}}
            {'type':'snapshot','frame':7,'pass':1,'blob':'AAEC'}
            {'type':'gap'}
            {'type':'mark','name':'stall','frame':7,'data':[1]}
            {'type':'metric','t':3.0,'values':{'rttMs':30.0}}
            {'type':'packet','t':3.0,'dir':'out','peer':'b','bytes':40,'channel':'c','seq':9,'frames':[4,6],'fate':'late'}
            {'type':'sync','frame':6,'op':'apply','path':'hp','value':3,'peer':'b','batch':2,'full':true,'bytes':8,'owner':'0'}
            {'type':'end'}
            """;

    private static String write(Recording recording) throws IOException {
        StringWriter out = new StringWriter();
        ServiceLoader.load(RecordingExporter.class).findFirst().orElseThrow().write(recording, Map.of(), out);
        return out.toString();
    }

    @Test
    void everyFieldThatIsReadIsWrittenBack() throws Exception {
        assertThat(write(read(LOG))).isEqualTo(new String(bytes(LOG), UTF_8));
    }

    @Test
    void keysThatAnEngineMarksAsLocalBecomePatterns() throws Exception {
        StructValue inner = StructValue.builder().put("_hp", Value.NULL).build();
        StructValue marked = StructValue.builder()
                .putLocal("_fx", Value.NULL)
                .putLocal("_hp", Value.NULL)
                .put("a", inner)
                .build();
        RecordingWriter source = RecordingWriter.like(read("{'frame':0}"));
        source.add(new InputArrival(0, "1", marked, Double.NaN));
        assertThat(read(write(source.snapshot())).header().local())
                .map(PathPattern::toString)
                .containsExactly("**._fx", "inputs.1._hp");
    }
}
