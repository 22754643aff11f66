package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.plugins.network.packets.RollbackBurstFinder;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.ReplicationFault;
import dev.rollscope.plugins.network.view.model.NetworkAnalysis;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.TextEntryList;
import dev.rollscope.ui.widget.UiFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import javafx.scene.control.Label;

/** The two lists of things worth a look. A click on an entry goes to it. */
final class NetworkFindingsPanels {
    private static final int LISTED = 50;

    private NetworkFindingsPanels() {}

    static PanelCard ofBursts(NetworkViewModel state) {
        TextEntryList list = new TextEntryList("burst-list");
        Label count = UiFactory.label("", "muted");
        state.onAnalysis(analysis -> {
            count.setText(
                    analysis.bursts.isEmpty()
                            ? ""
                            : (analysis.bursts.size() == RollbackBurstFinder.MAX_LISTED ? "the worst " : "")
                                    + NumberFormatter.whole(analysis.bursts.size()));
            list.show(
                    analysis.bursts.stream()
                            .map(burst -> TextEntryList.Entry.of(
                                            analysis.nameOf(burst.peer()) + ", " + Wording.frames(burst.frames()),
                                            List.of(burst.summary(), burst.describePackets(analysis.traffic)))
                                    .linkedTo(OptionalInt.of(burst.peer()), () -> state.show(burst)))
                            .toList(),
                    "No half second re-ran far more frames than is usual for its peer.");
        });
        return new PanelCard("bursts", "Bursts of rollbacks", list, count);
    }

    static PanelCard ofFaults(NetworkViewModel state) {
        TextEntryList list = new TextEntryList("fault-list");
        Label count = UiFactory.label("", "muted");
        state.onAnalysis(analysis -> {
            boolean complete = analysis.document.analysis().complete();
            List<ReplicationFault> faults = analysis.replication.faults();
            count.setText(!complete || faults.isEmpty() ? "" : NumberFormatter.whole(faults.size()));
            list.show(
                    complete ? findings(state, analysis) : List.of(),
                    analysis.replication.attributes().isEmpty() || !complete
                            ? "There is nothing to judge yet."
                            : "No update was lost, went the wrong way or reached a peer that is not meant to see it.");
        });
        return new PanelCard("faults", "Findings", list, count);
    }

    private static List<TextEntryList.Entry> findings(NetworkViewModel state, NetworkAnalysis analysis) {
        List<ReplicationFault> faults = analysis.replication.faults();
        List<TextEntryList.Entry> findings = new ArrayList<>();
        faults.stream()
                .limit(LISTED)
                .forEach(fault -> findings.add(TextEntryList.Entry.of(fault.title(), List.of(fault.detail()))
                        .linkedTo(OptionalInt.empty(), () -> state.show(fault))));
        if (faults.size() > LISTED) {
            findings.add(TextEntryList.Entry.of(
                    "And " + NumberFormatter.whole(faults.size() - (long) LISTED) + " more",
                    List.of("Their attributes are marked in the list.")));
        }
        Long repaired = analysis.outcomes.get(DeliveryOutcome.REPAIRED);
        if (repaired != null) {
            findings.add(TextEntryList.Entry.of(
                    "A full sync repaired " + Wording.count(repaired, "update"),
                    List.of("They were missed at first, as during an outage, and are not lost.")));
        }
        analysis.replication
                .unchecked()
                .forEach(note -> findings.add(TextEntryList.Entry.of("Not checked", List.of(note))));
        return findings;
    }
}
