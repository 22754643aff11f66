package dev.rollscope.ui.shell;

import dev.rollscope.ui.widget.BasicWidgetFactory;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.controlsfx.control.NotificationPane;

/** Slides errors, or a message that something was done, in over the content. Errors stay until they are dismissed. */
final class NotificationBar extends NotificationPane {
    private static final int SHOWN_LINES = 6;
    private static final PseudoClass GOOD = PseudoClass.getPseudoClass("good");

    NotificationBar(
            Region content, List<ObjectProperty<Optional<String>>> errors, ObjectProperty<Optional<String>> success) {
        super(content);
        Label message = BasicWidgetFactory.paragraph("", "failure");
        message.setId("notice");
        StackPane.setAlignment(message, Pos.CENTER_LEFT);
        message.maxWidthProperty().bind(content.widthProperty().subtract(90));
        setGraphic(new StackPane(message) {
            // The bar asks for the height without giving a width, which would leave no room for wrapped lines.
            @Override
            protected double computePrefHeight(double width) {
                return message.prefHeight(message.getMaxWidth());
            }
        });
        // From below, where it does not cover the verdict.
        setShowFromTop(false);
        PauseTransition linger = new PauseTransition(Duration.seconds(6));
        linger.setOnFinished(_ -> success.set(Optional.empty()));
        Runnable update = () -> {
            List<String> failed =
                    errors.stream().flatMap(error -> error.get().stream()).toList();
            String text = failed.isEmpty() ? success.get().orElse("") : String.join("\n", failed);
            if (text.isEmpty() || getSkin() == null) {
                hide();
                return;
            }
            message.setText(text.lines().limit(SHOWN_LINES).collect(Collectors.joining("\n")));
            pseudoClassStateChanged(GOOD, failed.isEmpty());
            linger.playFromStart();
            show();
        };
        List<ObjectProperty<Optional<String>>> sources =
                Stream.concat(errors.stream(), Stream.of(success)).toList();
        sources.forEach(source -> source.subscribe(_ -> update.run()));
        setOnHidden(_ -> sources.forEach(source -> source.set(Optional.empty())));
        // An error from before the first layout had no bar to be shown in.
        skinProperty().subscribe(() -> Platform.runLater(update));
    }
}
