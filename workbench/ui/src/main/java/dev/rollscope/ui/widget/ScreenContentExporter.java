package dev.rollscope.ui.widget;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OutputFileKind;
import dev.rollscope.session.output.PngWriter;
import dev.rollscope.ui.state.Background;
import java.awt.image.BufferedImage;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;

/** Copies what is on screen to the clipboard, or saves it as PNG or CSV. */
@PluginApi
public final class ScreenContentExporter {
    private static final OutputFileKind CSV = new OutputFileKind("a table", false, OutputFileKind.UNSIGNED);

    private ScreenContentExporter() {}

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    /** With tabs between the cells, as a spreadsheet takes it. */
    public static void copyTable(Stream<List<String>> rows) {
        copy(rows.map(row -> CsvFormatter.row(row, '\t')).collect(Collectors.joining("\n")));
    }

    /** Lets a right click copy the table that a node shows. */
    public static void offerCopy(Node node, Supplier<Stream<List<String>>> rows) {
        BasicWidgetFactory.onMenu(
                node, () -> List.of(BasicWidgetFactory.item("Copy the table", () -> copyTable(rows.get()))));
    }

    /** The same for a table that has a line under the heading for each of these rows, as they are at the click. */
    public static <R> void offerCopy(Node node, List<String> heading, List<R> rows, Function<R, List<String>> cells) {
        offerCopy(node, () -> withHeader(heading, rows.stream().map(cells)));
    }

    public static Stream<List<String>> withHeader(List<String> heading, Stream<List<String>> rows) {
        return Stream.concat(Stream.of(heading), rows);
    }

    public static void savePng(Node node, String name, Background background) {
        SaveDialog dialog = SaveDialog.of(node);
        dialog.choose(name + ".png").ifPresent(file -> {
            Image image = node.snapshot(null, null);
            background.run(() -> writePng(image, dialog.claim(file, PngWriter.KIND)));
        });
    }

    /** The rows are produced off the JavaFX thread. */
    public static void saveCsv(Node owner, String name, Background background, Supplier<Stream<List<String>>> rows) {
        SaveDialog dialog = SaveDialog.of(owner);
        dialog.choose(name + ".csv")
                .ifPresent(file ->
                        background.run(() -> dialog.claim(file, CSV).write(out -> writeCsv(rows.get(), out))));
    }

    private static void writeCsv(Stream<List<String>> rows, OutputStream out) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        for (Iterator<List<String>> row = rows.iterator(); row.hasNext(); ) {
            text.append(CsvFormatter.row(row.next(), ',')).append(System.lineSeparator());
        }
        text.flush();
    }

    public static void writePng(Image image, OutputFile file) throws UserException {
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, width, height, pixels, 0, width);
        PngWriter.write(picture, file);
    }
}
