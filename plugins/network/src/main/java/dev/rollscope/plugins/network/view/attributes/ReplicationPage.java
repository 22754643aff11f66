package dev.rollscope.plugins.network.view.attributes;

import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.CumulativeFrameTotals;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.FailedReplicationUpdates;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute.Received;
import dev.rollscope.plugins.network.replication.check.ReplicationBatchTotals;
import dev.rollscope.plugins.network.replication.check.ReplicationReport;
import dev.rollscope.plugins.network.view.model.CopyableTableColumns;
import dev.rollscope.plugins.network.view.model.NetworkAnalysis;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.plugins.network.view.model.ReplicationHistory;
import dev.rollscope.plugins.network.view.model.ReplicationHistory.AtPeer;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.ChartLegend;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.track.NoDataPlaceholderTrack;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TimelineTrackProvider;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.TitledParagraphListView;
import dev.rollscope.ui.widget.TitledParagraphListView.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.paint.Color;

/**
 * The page that follows one replicated attribute: the list to choose from, its timeline, updates and lag, and the
 * findings.
 */
public final class ReplicationPage implements TimelineTrackProvider {
    private static final int MAX_FINDINGS = 50;

    private final NetworkViewModel model;

    private ReplicationPage(NetworkViewModel model) {
        this.model = model;
    }

    public static Node create(View.Context context, NetworkViewModel model) {
        ReplicationPage page = new ReplicationPage(model);
        List<Node> above = List.of(new ReplicatedAttributeList(model).card, page.timeline(context));
        List<Node> below = List.of(new AttributeUpdatesPanel(model).card, page.lagTable(), page.findings());
        return BasicWidgetFactory.splitColumn(
                List.of(BasicWidgetFactory.splitRow(above, 0.22), BasicWidgetFactory.splitRow(below, 0.39, 0.72)), 0.6);
    }

    private Node timeline(View.Context context) {
        TimelinePane timeline = new TimelinePane(context, this);
        model.history.subscribe(timeline::arrange);
        model.page.subscribe(timeline::arrange);
        model.onReveal(
                peer -> timeline.scrollTo(track -> track instanceof PeerReplicationTrack own && own.peer() == peer));
        Node legend = ChartLegend.of(context.palette(), 400, PeerReplicationTrack::legend);
        Node card = timeline.inCard("Replication", legend);
        card.setId("attribute-timeline");
        return card;
    }

    /** Empty while the page is hidden, so that it costs nothing. */
    private Optional<ReplicationHistory> history() {
        return model.history.get().filter(_ -> model.page.get() == NetworkViewModel.Page.ATTRIBUTES);
    }

    @Override
    public List<TimelineTrack> fixed() {
        return history().stream()
                .<TimelineTrack>flatMap(
                        shown -> Stream.of(new BatchTrack(shown.analysis().batches), new Heading(shown.attribute())))
                .toList();
    }

    @Override
    public List<TimelineTrack> scrolling() {
        return history()
                .map(shown -> shown.peersInOrder()
                        .<TimelineTrack>map(peer -> new PeerReplicationTrack(shown, peer))
                        .toList())
                .orElse(List.of(new NoDataPlaceholderTrack("Attributes", ReplicationReport.ADVICE)));
    }

    /** How many of the chosen attribute's updates each peer received, and how late. */
    private Node lagTable() {
        TableView<Received> table =
                CompactTableViewFactory.table("lag-table", (_, _) -> {}, row -> model.goToPeer(row.peer()));
        new CopyableTableColumns<>(table)
                .custom("receiver", 70, 110, Received::name, this::nameCell)
                .number("arrived", 74, row -> row.arrived() + " of " + row.expected())
                .number("median", 56, row -> lag(row, Percentiles::p50))
                .number("p95", 40, row -> lag(row, Percentiles::p95))
                .number("max", 42, row -> lag(row, Percentiles::max))
                .number("batches", 60, row -> NumberFormatter.whole(row.batches()))
                .number("full", 36, row -> NumberFormatter.whole(row.fullSyncs()));
        table.setPlaceholder(
                CompactTableViewFactory.placeholder("None of these peers received the attribute or was meant to."));
        model.history.subscribe(shown -> {
            Stream<Received> all =
                    shown.stream().flatMap(history -> history.peers().stream().map(AtPeer::statistics));
            CompactTableViewFactory.update(
                    table.getItems(), all.filter(row -> row.expected() > 0).toList());
        });
        Label unit = BasicWidgetFactory.label("in frames, from set to applied", "muted");
        unit.setTooltip(new Tooltip("The receiver's frame minus the sender's. Clients run ahead of the server,\n"
                + "so lag towards the server looks short, or even negative."));
        return new PanelCard("lag", "Lag", table, unit);
    }

    private static String lag(Received row, Function<Percentiles, Double> which) {
        return DisplayUnit.COUNT.text(row.lags().map(which).orElse(Double.NaN));
    }

    private CompactTableViewFactory.Cell<Received> nameCell() {
        Label label = BasicWidgetFactory.label("");
        label.setGraphicTextGap(6);
        return new CompactTableViewFactory.Cell<>(label, row -> {
            label.setText(row.name());
            label.setGraphic(BasicWidgetFactory.peerDot(row.peer()));
        });
    }

    private Node findings() {
        TitledParagraphListView list = new TitledParagraphListView("fault-list");
        Label count = BasicWidgetFactory.label("", "muted");
        model.onAnalysis(analysis -> {
            boolean complete = analysis.document.analysis().complete();
            int faults = analysis.replication.faults().size();
            count.setText(!complete || faults == 0 ? "" : NumberFormatter.whole(faults));
            String none = analysis.replication.attributes().isEmpty() || !complete
                    ? "There is nothing to check yet."
                    : "No update was lost, went the wrong way or reached a peer that is not meant to see it.";
            list.show(complete ? entries(analysis) : List.of(), none);
        });
        return new PanelCard("faults", "Findings", list, count);
    }

    private List<Entry> entries(NetworkAnalysis analysis) {
        List<FailedReplicationUpdates> faults = analysis.replication.faults();
        List<Entry> entries = new ArrayList<>();
        for (FailedReplicationUpdates fault : faults.subList(0, Math.min(faults.size(), MAX_FINDINGS))) {
            entries.add(Entry.of(fault.title(), List.of(fault.detail()))
                    .linkedTo(OptionalInt.empty(), () -> model.show(fault)));
        }
        if (faults.size() > MAX_FINDINGS) {
            String more = NumberFormatter.whole((long) faults.size() - MAX_FINDINGS);
            entries.add(Entry.of("And " + more + " more", List.of("Their attributes are marked in the list.")));
        }
        Long repaired = analysis.outcomes.get(DeliveryOutcome.REPAIRED);
        if (repaired != null) {
            entries.add(Entry.of(
                    "A full sync repaired " + MessagePhrases.count(repaired, "update"),
                    List.of("They were missed at first, for example during an outage, so they do not count as lost.")));
        }
        analysis.replication.unchecked().forEach(note -> entries.add(Entry.of("Not checked", List.of(note))));
        return entries;
    }

    /** Names the attribute whose tracks follow, with what the header declares about it. */
    private record Heading(ReplicatedAttribute attribute) implements TimelineTrack {
        @Override
        public double minHeight() {
            return 24;
        }

        @Override
        public void paint(TrackLane lane) {
            String declared = attribute.schema().describe();
            OptionalLong bytes = attribute.bytes();
            String text = (declared.isEmpty() ? "not declared in the header" : declared) + " · "
                    + MessagePhrases.count(attribute.updates().size(), "update")
                    + (bytes.isPresent() ? " · " + DisplayUnit.BYTES.text((double) bytes.getAsLong()) : "");
            lane.note(text, lane.top() + 13);
        }

        @Override
        public void paintLabel(TrackLane lane, Cursor cursor) {
            String path = TextFitter.elideStart(attribute.path(), UiFonts.CODE, lane.labelRoom());
            lane.label(path, UiFonts.CODE, lane.palette().text(), lane.top() + 13);
        }

        @Override
        public List<String> describe(FrameRange frames) {
            return List.of(attribute.path());
        }
    }

    /** The batches of all attributes and senders, as bars as high as the number of values in them. */
    private record BatchTrack(ReplicationBatchTotals totals) implements TimelineTrack {
        @Override
        public double minHeight() {
            return 24;
        }

        @Override
        public void paint(TrackLane lane) {
            lane.grid();
            double room = lane.height() - 6;
            Color color = lane.palette().tint(lane.palette().muted(), 0.55);
            CumulativeFrameTotals values = totals.values();
            lane.bars(color, lane.bottom() - 3, (a, b) -> Math.ceil(room * Math.min(1, values.timesMean(a, b) / 3)));
            DoubleConsumer fullSync = x -> PeerReplicationTrack.paintFullSync(lane.pen(), x, lane.top() + 3, room);
            lane.axis().markers(totals.fullSyncs().frames(), 5, fullSync);
        }

        @Override
        public void paintLabel(TrackLane lane, Cursor cursor) {
            lane.label("All batches", UiFonts.TEXT, lane.palette().muted(), lane.top() + 13);
            String count = NumberFormatter.whole(totals.batches().total());
            lane.labelRight(count, lane.palette().muted(), lane.top() + 13);
        }

        @Override
        public List<String> describe(FrameRange frames) {
            long full = totals.fullSyncs().sum(frames);
            long bytes = totals.bytes().sum(frames);
            return List.of(MessagePhrases.count(totals.batches().sum(frames), "batch") + " with "
                    + MessagePhrases.count(totals.values().sum(frames), "value")
                    + (bytes == 0 ? "" : ", " + DisplayUnit.BYTES.text((double) bytes))
                    + (full == 0 ? "" : "; " + NumberFormatter.whole(full) + " in a full sync"));
        }

        @Override
        public Map<String, LongFunction<String>> csvColumns() {
            return Map.of("batches", frame -> Long.toString(totals.batches().sum(frame, frame)));
        }
    }
}
