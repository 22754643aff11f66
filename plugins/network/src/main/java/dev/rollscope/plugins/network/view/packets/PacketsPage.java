package dev.rollscope.plugins.network.view.packets;

import static dev.rollscope.analysis.text.NumberFormatter.whole;
import static dev.rollscope.ui.widget.BasicWidgetFactory.splitColumn;
import static java.util.Comparator.comparing;

import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.trace.ValueAxisRange;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.CumulativeFrameTotals;
import dev.rollscope.plugins.network.packets.ConnectionMetric;
import dev.rollscope.plugins.network.packets.OneWayChannelTraffic;
import dev.rollscope.plugins.network.packets.PacketTraffic;
import dev.rollscope.plugins.network.packets.RollbackBurst;
import dev.rollscope.plugins.network.packets.RollbackBurstFinder;
import dev.rollscope.plugins.network.view.model.CopyableTableColumns;
import dev.rollscope.plugins.network.view.model.NetworkAnalysis;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.ChartLegend;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.timeline.debug.PeerRollbackTrack;
import dev.rollscope.ui.track.NoDataPlaceholderTrack;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TimelineTrackProvider;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.track.TrackLinePainter;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.TitledParagraphListView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** The page that shows packets beside rollbacks: the timeline, the links, the wall clock and the bursts. */
public final class PacketsPage {
    private PacketsPage() {}

    public static Node create(View.Context context, NetworkViewModel model) {
        List<Node> below =
                List.of(LinkStatisticsPanel.create(model), new WallClockPanel(context, model).card, bursts(model));
        return splitColumn(List.of(timeline(context, model), BasicWidgetFactory.splitRow(below, 0.295, 0.78)), 0.56);
    }

    private static Node timeline(View.Context context, NetworkViewModel model) {
        // While the page is hidden it has no tracks, so that it costs nothing.
        TimelineTrackProvider source = () -> model.page.get() == NetworkViewModel.Page.PACKETS
                ? model.analysis.get().map(PacketsPage::tracks).orElse(List.of())
                : List.of();
        TimelinePane timeline = new TimelinePane(context, source);
        model.analysis.subscribe(timeline::arrange);
        model.page.subscribe(timeline::arrange);
        model.onReveal(
                peer -> timeline.scrollTo(track -> track instanceof PeerRollbackTrack own && own.index() == peer));
        Node legend = ChartLegend.of(context.palette(), 400, PacketChannelTrack::legend);
        Node card = timeline.inCard("Packets and rollbacks", legend);
        card.setId("packet-timeline");
        return card;
    }

    private static List<TimelineTrack> tracks(NetworkAnalysis analysis) {
        List<TimelineTrack> tracks = new ArrayList<>();
        PacketTraffic traffic = analysis.traffic;
        List<Integer> clientsFirst =
                analysis.peers().sorted(comparing(analysis::isServer)).toList();
        for (int peer : clientsFirst) {
            tracks.add(new PeerRollbackTrack(analysis.document, peer, false));
            traffic.channels().stream()
                    .filter(channel -> traffic.shownUnder(channel) == peer)
                    .forEach(channel -> tracks.add(new PacketChannelTrack(channel, peer)));
            for (ConnectionMetric metric : analysis.metrics.get(peer)) {
                tracks.add(new MetricTrack(metric, analysis.nameOf(peer), peer));
            }
        }
        if (traffic.channels().isEmpty()) {
            tracks.add(new NoDataPlaceholderTrack(
                    "Packets", "Not logged. " + analysis.document.adviceFor(Feature.PACKETS)));
        }
        if (analysis.metrics.stream().allMatch(List::isEmpty)) {
            Format format =
                    analysis.document.match().peers().getFirst().recording().format();
            String advice = format.ifExtensible("Log `metric` records with `rttMs`, `stepMs` and `serverBuffer`.");
            tracks.add(new NoDataPlaceholderTrack("Round trip", "Not logged. " + advice));
        }
        return tracks;
    }

    private static Node bursts(NetworkViewModel model) {
        TitledParagraphListView list = new TitledParagraphListView("burst-list");
        Label count = BasicWidgetFactory.label("", "muted");
        model.onAnalysis(analysis -> {
            int size = analysis.bursts.size();
            count.setText(size == 0 ? "" : (size == RollbackBurstFinder.MAX_LISTED ? "the worst " : "") + size);
            List<TitledParagraphListView.Entry> entries = new ArrayList<>();
            for (RollbackBurst burst : analysis.bursts) {
                String title = MessagePhrases.peer(analysis.nameOf(burst.peer())) + ", "
                        + MessagePhrases.frames(burst.frames());
                List<String> lines = List.of(burst.summary(), burst.describePackets(analysis.traffic));
                entries.add(TitledParagraphListView.Entry.of(title, lines)
                        .linkedTo(OptionalInt.of(burst.peer()), () -> model.show(burst)));
            }
            list.show(entries, "No peer had a half second with far more resimulation than usual.");
        });
        return new PanelCard("bursts", "Bursts of rollbacks", list, count);
    }

    /**
     * A connection metric as a line, scaled to its range over the whole match. The label shows its value at the cursor.
     */
    private record MetricTrack(ConnectionMetric metric, String peerName, int peer) implements TimelineTrack {
        @Override
        public double minHeight() {
            return 19;
        }

        @Override
        public double maxHeight() {
            return 34;
        }

        @Override
        public void paint(TrackLane lane) {
            lane.grid();
            ValueAxisRange range = ValueAxisRange.of(Stream.of(metric.series()), FrameRange.ALL);
            Color color = lane.palette().tint(lane.palette().peer(peer), 0.85);
            new TrackLinePainter(lane, color, value -> lane.bottom() - 4 - range.share(value) * (lane.height() - 8))
                    .envelope(metric::min, metric::max, true);
        }

        @Override
        public void paintLabel(TrackLane lane, Cursor cursor) {
            lane.peerDetailLabel(cursor, peer, metric.title(), metric.unit().text(metric.at(cursor.frame())));
        }

        @Override
        public List<String> describe(FrameRange frames) {
            String low = metric.unit().text(metric.min(frames.first(), frames.last()));
            String high = metric.unit().text(metric.max(frames.first(), frames.last()));
            return List.of(peerName + ", " + metric.title() + ": " + (low.equals(high) ? low : low + " to " + high));
        }

        @Override
        public void clicked(MatchState state, boolean onLabel) {
            state.focusPeer(peer);
        }

        @Override
        public Map<String, LongFunction<String>> csvColumns() {
            String heading =
                    peerName + " " + metric.title() + " " + metric.unit().symbol();
            return Map.of(
                    heading.strip(),
                    frame -> CsvFormatter.number(metric.series().at(frame)));
        }
    }

    /**
     * A table of each channel's loss, late packets, duplicates and rate, over the selected range or the whole match.
     */
    private static final class LinkStatisticsPanel {
        private static final double SHORTEST_END = 44;

        private record Row(OneWayChannelTraffic channel, int home, FrameRange range) {
            String count(CumulativeFrameTotals totals) {
                return channel.logsFates() || totals.total() > 0 ? whole(totals.sum(range)) : NumberFormatter.UNKNOWN;
            }

            String loss() {
                return DisplayUnit.SHARE.text(channel.loss(range).orElse(Double.NaN));
            }

            String rate() {
                return NumberFormatter.fixed(channel.bytesPerSecond(range).orElse(Double.NaN) / 1000, 2);
            }
        }

        /** Each name is shortened separately, so that a long sender does not push the receiver out of sight. */
        private static CompactTableViewFactory.Cell<Row> linkCell() {
            Label from = BasicWidgetFactory.label("");
            Label to = BasicWidgetFactory.label("");
            Label channel = BasicWidgetFactory.label("");
            from.setGraphicTextGap(6);
            Label arrow = BasicWidgetFactory.rigid(BasicWidgetFactory.label(" → "));
            return new CompactTableViewFactory.Cell<>(BasicWidgetFactory.row(0, from, arrow, to, channel), row -> {
                from.setGraphic(BasicWidgetFactory.peerDot(row.home));
                showEnd(from, row.channel.from().name(), 14);
                showEnd(to, row.channel.to().name(), 0);
                channel.setText(row.channel.suffix());
            });
        }

        private static void showEnd(Label label, String name, double beside) {
            label.setText(name);
            label.setMinWidth(beside + Math.min(SHORTEST_END, Math.ceil(TextFitter.width(name, UiFonts.TEXT)) + 1));
        }

        static PanelCard create(NetworkViewModel model) {
            TableView<Row> table =
                    CompactTableViewFactory.table("link-table", (_, _) -> {}, row -> model.goToPeer(row.home));
            new CopyableTableColumns<>(table)
                    .custom("link", 90, 180, row -> row.channel.title(), LinkStatisticsPanel::linkCell)
                    .number("lost", 56, Row::loss)
                    .number("late", 44, row -> row.count(row.channel.late()))
                    .number("dup.", 52, row -> row.count(row.channel.duplicates()))
                    .number("kB/s", 46, Row::rate);
            Hyperlink scope = BasicWidgetFactory.styled(new Hyperlink(), "scope");
            scope.setFocusTraversable(false);
            scope.setTooltip(new Tooltip("Back to the whole match"));
            scope.setOnAction(_ -> model.match.range().set(Optional.empty()));
            Label advice = BasicWidgetFactory.paragraph(
                    "To see loss, log `seq` on the packets at both ends, or their `fate`.", "muted", "caption");
            BasicWidgetFactory.show(advice, false);
            Consumer<NetworkAnalysis> show = analysis -> {
                Optional<FrameRange> range = model.match.range().get();
                scope.setText(range.map(chosen -> MessagePhrases.frames(chosen) + "  ×")
                        .orElse("whole match"));
                scope.setDisable(range.isEmpty());
                List<OneWayChannelTraffic> channels = analysis.traffic.channels();
                table.setPlaceholder(CompactTableViewFactory.placeholder(analysis.document.adviceFor(Feature.PACKETS)));
                BasicWidgetFactory.show(
                        advice, !channels.isEmpty() && channels.stream().noneMatch(OneWayChannelTraffic::knowsLoss));
                FrameRange frames = range.orElse(analysis.document.span());
                Stream<Row> rows =
                        channels.stream().map(each -> new Row(each, analysis.traffic.shownUnder(each), frames));
                CompactTableViewFactory.update(table.getItems(), rows.toList());
            };
            model.onAnalysis(show);
            model.match.range().subscribe((_, _) -> model.analysis.get().ifPresent(show));
            return new PanelCard("links", "Links", new VBox(BasicWidgetFactory.growing(table), advice), scope);
        }
    }
}
