package dev.rollscope.ui.shell;

import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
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

/** Slides a failure, or word that something was saved, in over the content. */
final class NotificationBar extends NotificationPane {
    private static final int SHOWN_LINES = 6;
    private static final PseudoClass GOOD = PseudoClass.getPseudoClass("good");

    NotificationBar(
            Region content, ObjectProperty<Optional<String>> failure, ObjectProperty<Optional<String>> success) {
        super(content);
        Label message = UiFactory.paragraph("", "failure");
        message.setId("notice");
        StackPane.setAlignment(message, Pos.CENTER_LEFT);
        message.maxWidthProperty().bind(content.widthProperty().subtract(90));
        setGraphic(new StackPane(message) {
            // The bar asks without giving a width, and would leave no room for lines that wrap.
            @Override
            protected double computePrefHeight(double width) {
                return message.prefHeight(message.getMaxWidth());
            }
        });
        // From below, where it does not cover the verdict.
        setShowFromTop(false);
        PauseTransition linger = new PauseTransition(Duration.seconds(6));
        linger.setOnFinished(_ -> success.set(Optional.empty()));
        setOnHidden(_ -> List.of(failure, success).forEach(source -> source.set(Optional.empty())));
        Runnable update = () -> failure.get()
                .or(success::get)
                .filter(_ -> getSkin() != null)
                .ifPresentOrElse(
                        text -> {
                            message.setText(text.lines().limit(SHOWN_LINES).collect(Collectors.joining("\n")));
                            pseudoClassStateChanged(GOOD, failure.get().isEmpty());
                            linger.playFromStart();
                            show();
                        },
                        this::hide);
        failure.subscribe(update);
        success.subscribe(update);
        // What fails before the window is first laid out has no bar to be shown in yet.
        skinProperty().subscribe(() -> Platform.runLater(update));
    }
}
