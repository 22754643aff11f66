package dev.rollscope.ui.widget;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OutputFileKind;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.ProtectedFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.stage.FileChooser;

/** Asks the user where to save. It is kept in the scene, so that any node can find it and tests can replace it. */
@PluginApi
public record SaveDialog(ProtectedFiles inputs, Function<String, Optional<Path>> chooser) {

    /** Uses the system's dialog, which asks for confirmation if the file exists. */
    public static void install(Scene scene, ProtectedFiles inputs) {
        install(scene, inputs, name -> {
            FileChooser chooser = new FileChooser();
            chooser.setInitialFileName(name);
            return Optional.ofNullable(chooser.showSaveDialog(scene.getWindow()))
                    .map(File::toPath);
        });
    }

    /** {@code chooser} is given the name to suggest. */
    public static void install(Scene scene, ProtectedFiles inputs, Function<String, Optional<Path>> chooser) {
        scene.getProperties().put(SaveDialog.class, new SaveDialog(inputs, chooser));
    }

    public static SaveDialog of(Node node) {
        return (SaveDialog) requireNonNull(node.getScene().getProperties().get(SaveDialog.class));
    }

    public Optional<Path> choose(String name) {
        return chooser.apply(name);
    }

    /** Choosing a file confirms that it may be replaced. Not for the JavaFX thread. */
    public OutputFile claim(Path chosen, OutputFileKind kind) throws UserException {
        return OutputFile.claim(chosen, kind, OverwritePolicy.FORCED, inputs);
    }
}
