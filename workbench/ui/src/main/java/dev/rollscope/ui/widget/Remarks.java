package dev.rollscope.ui.widget;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A scrolling column of titled paragraphs, such as findings. Some lead somewhere when they are clicked. */
public final class Remarks extends StackPane {
    public enum Voice {
        MUTED,
        EVIDENCE,
        ADVICE
    }

    public record Line(String text, Voice voice, Optional<Runnable> go) {
        public static Line of(String text) {
            return new Line(text, Voice.MUTED, Optional.empty());
        }
    }

    /** {@code tag} is a word beside the title, or nothing; {@code peer} puts that peer's colour before it. */
    public record Remark(String title, String tag, OptionalInt peer, List<Line> lines, Optional<Runnable> go) {
        public static Remark of(String title, List<String> lines) {
            return new Remark(
                    title, "", OptionalInt.empty(), lines.stream().map(Line::of).toList(), Optional.empty());
        }

        public Remark leadingTo(OptionalInt ofPeer, Runnable target) {
            return new Remark(title, tag, ofPeer, lines, Optional.of(target));
        }

        private Stream<Line> spoken() {
            return lines.stream().filter(line -> !line.text.isEmpty());
        }

        private String toText() {
            return Stream.concat(
                            Stream.of(tag.isEmpty() ? title : title + " (" + tag + ")"),
                            spoken().map(line -> (line.voice == Voice.EVIDENCE ? "- " : "") + line.text))
                    .collect(Collectors.joining("\n"));
        }
    }

    private final VBox column = new VBox();
    private final Label none = Grid.placeholder("");
    private List<Remark> shown = List.of();

    public Remarks(String id) {
        setId(id);
        getChildren().addAll(Nodes.scroller(column), none);
        Nodes.onMenu(
                this,
                () -> List.of(Nodes.item(
                        "Copy all",
                        () -> Export.copy(shown.stream().map(Remark::toText).collect(Collectors.joining("\n\n"))))));
    }

    public void show(List<Remark> remarks, String whenNone) {
        shown = remarks;
        column.getChildren().setAll(remarks.stream().map(Remarks::node).toList());
        none.setText(whenNone);
        none.setVisible(remarks.isEmpty());
    }

    private static Node node(Remark remark) {
        Label title = Nodes.paragraph(remark.title, "strong");
        title.setGraphicTextGap(6);
        remark.peer.ifPresent(peer -> title.setGraphic(Nodes.peerDot(peer)));
        HBox heading = new HBox(6, Nodes.growing(title), Nodes.spacer());
        if (!remark.tag.isEmpty()) {
            heading.getChildren().add(Nodes.rigid(Nodes.label(remark.tag, "tag", remark.tag)));
        }
        VBox box = Nodes.styled(new VBox(4, heading), "finding");
        remark.spoken()
                .forEach(line -> box.getChildren()
                        .add(linked(Nodes.paragraph(line.text, line.voice.name().toLowerCase(Locale.ROOT)), line.go)));
        return linked(box, remark.go);
    }

    private static Node linked(Node node, Optional<Runnable> go) {
        go.ifPresent(target -> {
            node.getStyleClass().add("link");
            node.setOnMouseClicked(event -> {
                if (event.getButton() == MouseButton.PRIMARY) {
                    target.run();
                    event.consume();
                }
            });
        });
        return node;
    }
}
