package dev.rollscope.adapters.kit;

import dev.rollscope.adapters.rollscope.NativeLogAdapter;
import dev.rollscope.model.adapter.Adapter;
import java.util.List;

/** Not in the native adapter's module, since the kit depends on that module. */
class NativeLogKitTest extends AdapterTestKit {
    private static final String EVERY_RECORD = """
            {'type':'header','version':1,'peer':'é','ringSize':2,'local':['**._*'],'attributes':{'a':{'type':'int'}}}
            {'frame':7,'t':233.4,'confirmed':6,'inputs':{'0':1},'predicted':['1'],'hash':'51c0','state':{'x':[4,{'_c':'\\\\'}]}}
            {'type':'input','t':251.0,'frame':7,'player':'1','value':2,'new':true}
            {'type':'restore','t':266.7,'frame':7,'source':'ring','state':{'x':-inf}}
            {'frame':8,'patch':{'x':null},'probes':[['a',1]],'events':[{'name':'hit'}],'zones':{'a':1},'bytes':4}
            {'type':'packet','t':3,'dir':'out','peer':2,'bytes':40,'frames':[4,6]}
            {'frame':9,'blob':'AAEC'}
            {'type':'end'}
            """;

    /** Every third frame is first simulated with a misprediction. */
    static String peer(String name, int wrongFrom) {
        StringBuilder log = new StringBuilder("{'type':'header','match':'m','peer':'" + name + "'}\n");
        String pass = "{'frame':%d,'confirmed':%d,'state':{'units':[{'id':7,'x':%d}]}}\n";
        for (int frame = 0; frame < 9; frame++) {
            if (frame % 3 == 2) {
                log.append(pass.formatted(frame, frame - 1, -frame));
            }
            log.append(pass.formatted(frame, frame, frame < wrongFrom ? frame : 100));
        }
        return log.toString().replace('\'', '"');
    }

    private static String unity(String log) {
        return "Initialize engine version: 6000.0.1f1\r\n{\"frame\":3,\"fps\":60}\r\n"
                + log.replace("\n", "\r\nUnityEngine.Debug:Log (object)\r\nNet:Step () (at Assets/Net.cs:12)\r\n\r\n");
    }

    private static String logcat(String log) {
        return log.replaceAll("(?m)^", "01-04 12:00:01.250  4711  4750 I Unity   : [net] ")
                .replace("\n", "\n01-04 12:00:01.251   612   640 D Window  : focus Window{4f2 u0 game}\n");
    }

    @Override
    protected Adapter adapter() {
        return new NativeLogAdapter();
    }

    @Override
    protected String corpusFolder() {
        return "rollscope";
    }

    @Override
    protected List<AdapterTestMatch> fixtures() {
        return List.of(
                AdapterTestMatch.inconclusive("every record").file("ann.jsonl", EVERY_RECORD.replace('\'', '"')),
                AdapterTestMatch.inSync("rollbacks")
                        .file("ann.jsonl", peer("ann", 9))
                        .file("bob.txt", peer("bob", 9)),
                AdapterTestMatch.desync("a unit strays", 5, "units[id=7].x")
                        .file("ann.jsonl", peer("ann", 9))
                        .file("bob.jsonl", peer("bob", 5)),
                AdapterTestMatch.desync("consoles", 5, "units[id=7].x")
                        .file("Player.log", unity(peer("ann", 9)))
                        .file("logcat.txt", logcat(peer("bob", 5))));
    }
}
