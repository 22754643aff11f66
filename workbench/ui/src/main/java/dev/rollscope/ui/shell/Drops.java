package dev.rollscope.ui.shell;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.input.TransferMode;

/** Opens the files that are dropped on the window. */
final class Drops {
    private static final PseudoClass DROPPING = PseudoClass.getPseudoClass("dropping");

    private Drops() {}

    static void accept(Node root, Perspectives perspectives, Opener opener) {
        root.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
                root.pseudoClassStateChanged(DROPPING, true);
            }
        });
        root.setOnDragExited(_ -> root.pseudoClassStateChanged(DROPPING, false));
        root.setOnDragDropped(event -> {
            List<File> files = event.getDragboard().getFiles();
            List<Path> paths = files.stream().map(File::toPath).toList();
            if (!perspectives.offer(paths)) {
                opener.drop(paths, files.size() == 1 && files.getFirst().isFile());
            }
            event.setDropCompleted(true);
        });
    }
}
