package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.plugins.network.packets.Bursts;
import dev.rollscope.plugins.network.replication.Fault;
import dev.rollscope.plugins.network.replication.Outcome;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.Remarks;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import javafx.scene.control.Label;

/** The two lists of things worth a look. A click on an entry goes to it. */
final class Entries {
    private static final int LISTED = 50;

    private Entries() {}

    static Card ofBursts(NetworkState state) {
        Remarks list = new Remarks("burst-list");
        Label count = Nodes.label("", "muted");
        state.onSurvey(survey -> {
            count.setText(
                    survey.bursts.isEmpty()
                            ? ""
                            : (survey.bursts.size() == Bursts.LISTED ? "the worst " : "")
                                    + Words.number(survey.bursts.size()));
            list.show(
                    survey.bursts.stream()
                            .map(burst -> Remarks.Remark.of(
                                            survey.nameOf(burst.peer()) + ", " + Words.frames(burst.frames()),
                                            List.of(burst.summary(), burst.trouble(survey.traffic)))
                                    .leadingTo(OptionalInt.of(burst.peer()), () -> state.show(burst)))
                            .toList(),
                    "No half second re-ran far more frames than is usual for its peer.");
        });
        return new Card("bursts", "Bursts of rollbacks", list, count);
    }

    static Card ofFaults(NetworkState state) {
        Remarks list = new Remarks("fault-list");
        Label count = Nodes.label("", "muted");
        state.onSurvey(survey -> {
            boolean complete = survey.document.analysis().complete();
            List<Fault> faults = survey.replication.faults();
            count.setText(!complete || faults.isEmpty() ? "" : Words.number(faults.size()));
            list.show(
                    complete ? findings(state, survey) : List.of(),
                    survey.replication.attributes().isEmpty() || !complete
                            ? "There is nothing to judge yet."
                            : "No update was lost, went the wrong way or reached a peer that is not meant to see it.");
        });
        return new Card("faults", "Findings", list, count);
    }

    private static List<Remarks.Remark> findings(NetworkState state, Survey survey) {
        List<Fault> faults = survey.replication.faults();
        List<Remarks.Remark> findings = new ArrayList<>();
        faults.stream()
                .limit(LISTED)
                .forEach(fault -> findings.add(Remarks.Remark.of(fault.title(), List.of(fault.detail()))
                        .leadingTo(OptionalInt.empty(), () -> state.show(fault))));
        if (faults.size() > LISTED) {
            findings.add(Remarks.Remark.of(
                    "And " + Words.number(faults.size() - (long) LISTED) + " more",
                    List.of("Their attributes are marked in the list.")));
        }
        Long repaired = survey.outcomes.get(Outcome.REPAIRED);
        if (repaired != null) {
            findings.add(Remarks.Remark.of(
                    "A full sync repaired " + Words.count(repaired, "update"),
                    List.of("They were missed at first, as during an outage, and are not lost.")));
        }
        survey.replication.unchecked().forEach(note -> findings.add(Remarks.Remark.of("Not checked", List.of(note))));
        return findings;
    }
}
