package dev.rollscope.adapters.rollscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Hash;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NativeLogRecordsTest extends NativeLogTestBase {
    @Test
    void readsEveryFieldOfAPassInAnyOrder() throws Exception {
        Recording log = read(" { 'state' : {'x':[1,nan]}, 'predicted':[1,'2'], 'us':410, 't':2.5, 'hash':'51C0',"
                + " 'inputs':{'0':null,'1':{'a':1}}, 'confirmed':-8, 'fr\\u0061me':-7, 'probes':[['move','nan'],['hit',5]],"
                + " 'events':[{'name':'hit'}], 'zones':{'ai':3}, 'bytes':64 }");
        Pass pass = log.passes().get(0);
        assertThat(pass.frame()).isEqualTo(-7);
        assertThat(pass.timeMs()).isEqualTo(2.5);
        assertThat(pass.costMicros()).isEqualTo(410);
        assertThat(pass.confirmed()).hasValue(-8);
        assertThat(pass.hash()).isEqualTo(Hash.ofText("51c0"));
        assertThat(json(pass.state().read())).isEqualTo("{'x':[1,'NaN']}");
        assertThat(pass.state().read(AttributePath.parse("x[0]"))).isEqualTo(new Value.Int(1));
        assertThat(pass.inputs().players())
                .containsExactly(
                        new Inputs.Used("0", Value.NULL, false),
                        new Inputs.Used(
                                "1",
                                StructValue.builder().put("a", new Value.Int(1)).build(),
                                true),
                        new Inputs.Used("2", null, true));
        assertThat(log.passes().details(0))
                .isEqualTo(new PassDetails(
                        List.of(
                                new PassDetails.Probe("move", Hash.ofText("nan")),
                                new PassDetails.Probe("hit", new Hash.Int(5))),
                        List.of(StructValue.builder()
                                .put("name", new Value.Text("hit"))
                                .build()),
                        Map.of("ai", 3.0),
                        OptionalLong.of(64)));
        assertThat(log.features()).contains(Feature.PROBES, Feature.GUESSES);
        assertThat(log.closed()).isFalse();
        assertThat(problems()).isEmpty();
    }

    @Test
    void nullMeansAbsent() throws Exception {
        Recording log = read("{'type':null,'frame':3.0,'hash':null,'state':null,'inputs':null,'t':null}");
        assertThat(log.passes().get(0)).isEqualTo(Pass.bare(3));
        assertThat(problems()).isEmpty();
    }

    @Test
    void hashesNeverPassThroughADouble() throws Exception {
        RecordedPasses passes = read(
                        "{'frame':0,'hash':18446744073709551615}",
                        "{'frame':1,'hash':9007199254740993}",
                        "{'frame':2,'hash':'1e5'}")
                .passes();
        assertThat(IntStream.range(0, 3).mapToObj(pass -> passes.hash(pass).text()))
                .containsExactly("18446744073709551615", "9007199254740993", "1e5");
    }

    @Test
    void equalInputsAreShared() throws Exception {
        Recording log = read(
                "{'frame':0,'inputs':{'0':[1]},'predicted':[]}",
                "{'frame':1,'inputs':{'0':[1]},'predicted':[]}",
                "{'frame':2,'inputs':{'0':[1]}}",
                "{'type':'input','frame':2,'player':0,'value':[1],'t':4}");
        Inputs first = log.passes().inputs(0);
        assertThat(first).isSameAs(log.passes().inputs(1)).matches(Inputs::tellsGuesses);
        assertThat(log.passes().inputs(2).tellsGuesses()).isFalse();
        assertThat(log.arrivals().get(0))
                .isEqualTo(new InputArrival(2, "0", first.of("0").value(), 4));
        assertThat(log.arrivals().value(0)).isSameAs(first.of("0").value());
    }

    @Test
    void readsEveryFieldOfAHeader() throws Exception {
        RecordingHeader.Builder expected = new RecordingHeader.Builder();
        expected.match = "42";
        expected.peer = "nan";
        expected.role = RecordingHeader.Role.SERVER;
        expected.localPlayers = List.of("0", "b");
        expected.tickRate = OptionalDouble.of(59.94);
        expected.ringSize = OptionalInt.of(20);
        expected.inputRingSize = OptionalInt.of(128);
        expected.inputDelay = OptionalInt.of(0);
        expected.singlePrecision = true;
        expected.names = Map.of("0", "Ann");
        expected.meta = StructValue.builder().put("seed", new Value.Int(7)).build();
        expected.local = List.of(PathPattern.parse("**._*"));
        expected.rng = List.of(PathPattern.parse("rng"));
        expected.attributes =
                List.of(new RecordingHeader.Replicated(PathPattern.parse("u.*.hp"), "int", "down", "true", "*"));
        expected.teams = Map.of("0", "red", "b", "2");
        expected.driverFields = StructValue.builder()
                .put("players", new Value.Seq(List.of(new Value.Int(0), new Value.Text("b")), ListAlignment.BY_ID))
                .build();

        Recording log = read(
                "{'type':'header','version':1,'match':42,'peer':'nan','role':'server','players':[0,'b'],"
                        + "'tickRate':59.94,'ringSize':20,'inputRingSize':128,'inputDelay':0,'floatBits':32,'names':{'0':'Ann'},"
                        + "'meta':{'seed':7},'local':['**._*'],'rng':['rng'],"
                        + "'attributes':{'u.*.hp':{'type':'int','direction':'down','broadcast':true,'owner':'*'}},'teams':{'0':'red','b':2}}");
        assertThat(log.header()).isEqualTo(expected.build());
        assertThat(problems()).isEmpty();
    }

    @Test
    void readsTheOtherRecords() throws Exception {
        Recording log = read(
                "{'type':'restore','frame':6,'source':'server','hash':7,'t':1,'us':2}",
                "{'type':'packet','t':3,'dir':'out','peer':2,'bytes':40,'channel':'in','seq':9,'frames':[4,6],'fate':'late'}",
                "{'type':'sync','frame':6,'t':4,'op':'apply','path':'u.hp','value':null,'peer':'b','batch':2,'full':true,'bytes':8,'owner':3}",
                "{'type':'metric','t':5,'frame':6,'values':{'rttMs':30}}",
                "{'type':'mark','t':6,'name':'stall','data':true}",
                "{'type':'snapshot','frame':5,'pass':2,'blob':'AP\\/+'}",
                "{'type':'end'}");
        assertThat(events(log))
                .startsWith(
                        new Event.Restore(6, true, new Hash.Int(7), null, 1, 2),
                        new Event.Packet(
                                3,
                                true,
                                "2",
                                40,
                                "in",
                                OptionalLong.of(9),
                                new FrameRange(4, 6),
                                Event.Packet.Fate.LATE),
                        new Event.Sync(
                                6,
                                4,
                                Event.Sync.Op.APPLY,
                                "u.hp",
                                Value.NULL,
                                "b",
                                OptionalLong.of(2),
                                true,
                                OptionalLong.of(8),
                                "3"),
                        new Event.Metric(OptionalLong.of(6), 5, Map.of("rttMs", 30.0)),
                        new Event.Mark("stall", OptionalLong.empty(), 6, Value.TRUE));
        Event.Snapshot snapshot = (Event.Snapshot) events(log).getLast();
        assertThat(snapshot.pass()).hasValue(2);
        assertThat(snapshot.state().read()).isEqualTo(new BytesValue(new byte[] {0, -1, -2}).asBlobState());
        assertThat(log.passes().size()).isZero();
        assertThat(log.closed()).isTrue();
        assertThat(problems()).isEmpty();
    }

    @Test
    void whatIsUnknownIsCountedOnce() throws Exception {
        Recording log = read("{'type':'chat','frame':'x'}", "{'frame':0,'fps':60,'peer':1}", "{'frame':1,'fps':[{}]}");
        assertThat(frames(log)).containsExactly(0L, 1L);
        assertThat(problems())
                .containsExactly("NOTE ann.jsonl: skipped 1 record of unknown type ('chat')"
                        + " and 3 fields of unknown name ('fps', 'peer')");
    }

    @Test
    void digestsLeaveOutLocalAndIgnoredPaths() throws Exception {
        RecordedPasses passes = readBytes(bytes("""
                {'type':'header','local':['_cam']}
                {'frame':0,'state':{'x':1}}
                {'frame':1,'state':{'_cam':2,'x':1,'fx':3}}
                {'frame':2,'state':{'x':2}}
                """), "fx").getFirst().passes();
        assertThat(StateRef.sameDigest(passes.state(0), passes.state(1))).isTrue();
        assertThat(StateRef.sameDigest(passes.state(0), passes.state(2))).isFalse();
    }

    @Test
    void aWideIntegerWithAPointKeepsEveryDigit() throws Exception {
        String state = "{'a':115481194250977390.0,'b':9007199254740993.0}";
        assertThat(json(read("{'frame':0,'state':" + state + "}")
                        .passes()
                        .state(0)
                        .read()))
                .isEqualTo(state);
    }
}
