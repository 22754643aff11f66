package dev.rollscope.ui.widget;

import dev.rollscope.analysis.text.Csv;
import dev.rollscope.ui.state.Background;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import javafx.stage.FileChooser;
import javax.imageio.ImageIO;

/** Gets what is on screen out of the window: to the clipboard, or to a file that the user picks. */
public final class Export {
    private Export() {}

    public static void copy(String text) {
        ClipboardContent content = new ClipboardContent();
        content.putString(text);
        Clipboard.getSystemClipboard().setContent(content);
    }

    /** With tabs between the cells, as a spreadsheet takes it. */
    public static void copyTable(Stream<List<String>> rows) {
        copy(rows.map(row -> Csv.row(row, '\t')).collect(Collectors.joining("\n")));
    }

    /** Lets a right click copy the table that a node shows. */
    public static void offerCopy(Node node, Supplier<Stream<List<String>>> rows) {
        Nodes.onMenu(node, () -> List.of(Nodes.item("Copy the table", () -> copyTable(rows.get()))));
    }

    public static Stream<List<String>> headed(List<String> heading, Stream<List<String>> rows) {
        return Stream.concat(Stream.of(heading), rows);
    }

    public static void savePng(Node node, String name, Background background) {
        choose(node, name + ".png").ifPresent(file -> {
            Image image = node.snapshot(null, null);
            background.run(() -> writePng(image, file), _ -> {});
        });
    }

    /** The rows are produced off the JavaFX thread. */
    public static void saveCsv(Node owner, String name, Background background, Supplier<Stream<List<String>>> rows) {
        choose(owner, name + ".csv")
                .ifPresent(file -> background.run(
                        () -> Files.write(file, (Iterable<String>)
                                () -> rows.get().map(row -> Csv.row(row, ',')).iterator()),
                        _ -> {}));
    }

    public static Path writePng(Image image, Path file) throws IOException {
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, width, height, pixels, 0, width);
        try (OutputStream out = Files.newOutputStream(file)) {
            ImageIO.write(picture, "png", out);
        }
        return file;
    }

    /** Asks where to save. */
    public static Optional<Path> choose(Node owner, String name) {
        FileChooser chooser = new FileChooser();
        chooser.setInitialFileName(name);
        return Optional.ofNullable(chooser.showSaveDialog(owner.getScene().getWindow()))
                .map(File::toPath);
    }
}
