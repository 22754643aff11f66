package dev.rollscope.plugins.lab.view;

import static dev.rollscope.plugins.lab.network.NetworkProfile.NAMED;

import dev.rollscope.plugins.lab.match.setup.InjectableFault;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.network.NetworkOutage;
import dev.rollscope.plugins.lab.network.NetworkProfile;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.HPos;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Spinner;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;

/** A control for each setting of a match. */
final class LabSettingsForm extends GridPane {
    private static final int MAX_OUTAGE_SECONDS = 60;

    private final List<Consumer<LabMatchSettings.Builder>> changes = new ArrayList<>();

    LabSettingsForm() {
        super(10, 5);
        getStyleClass().add("lab-form");
        ColumnConstraints controls = new ColumnConstraints(90, 170, Double.MAX_VALUE, Priority.ALWAYS, HPos.LEFT, true);
        getColumnConstraints().addAll(new ColumnConstraints(USE_PREF_SIZE, USE_COMPUTED_SIZE, USE_PREF_SIZE), controls);
        LabMatchSettings initial = LabMatchSettings.DEFAULT;
        addMatch(initial);
        addNetwork(initial);
        addNetcode(initial.netcode());
    }

    /** Throws {@link IllegalArgumentException} with a sentence if the settings do not go together. */
    LabMatchSettings settings() {
        return LabMatchSettings.DEFAULT.with(builder -> changes.forEach(change -> change.accept(builder)));
    }

    private void addMatch(LabMatchSettings initial) {
        List<Optional<InjectableFault>> faults = new ArrayList<>(List.of(Optional.empty()));
        Stream.of(InjectableFault.values()).map(Optional::of).forEach(faults::add);
        Function<Optional<InjectableFault>, String> faultName =
                each -> each.map(InjectableFault::id).orElse("none");
        ObservableValue<Optional<InjectableFault>> fault =
                choice("Fault", faults, faultName, (match, each) -> match.fault = each.orElse(null));
        String none = "The peers should stay in sync, whatever the network does";
        explain(fault, each -> each.map(InjectableFault::description).orElse(none) + ".");
        int maxPlayers = LabMatchSettings.PLAYER_NAMES.size();
        number("Players", 2, maxPlayers, initial.players(), (match, count) -> match.players = count);
        number("Frames", 20, LabMatchSettings.MAX_FRAMES, initial.frames(), (match, count) -> match.frames = count);
        number("Seed", 0, Integer.MAX_VALUE, (int) initial.seed(), (match, seed) -> match.seed = seed);
    }

    private void addNetwork(LabMatchSettings initial) {
        heading("Network");
        ObservableValue<NetworkProfile> profile =
                choice("Profile", NAMED, initial.network(), NetworkProfile::name, (match, to) -> match.network = to);
        explain(profile, network -> network.description() + ".");
        choice("Channels", initial.netcode().channels(), (match, policy) -> match.channels = policy);
        number("Outage halfway, s", 0, MAX_OUTAGE_SECONDS, 0, (match, seconds) -> {
            match.outages = seconds == 0 ? List.of() : List.of(new NetworkOutage(0, match.frames / 2, 1000 * seconds));
        });
    }

    private void addNetcode(NetcodeSettings initial) {
        heading("Netcode");
        number("Tick rate, Hz", 10, 120, initial.tickRate(), (match, rate) -> match.tickRate = rate);
        number("Input delay", 0, 60, initial.inputDelay(), (match, frames) -> match.inputDelay = frames);
        number("Ring size", 4, 120, initial.ringSize(), (match, size) -> match.ringSize = size);
        List<Integer> depths = List.of(NetcodeSettings.ADAPTIVE, 2, 4, 6, 8);
        choice("Prediction", depths, NetcodeSettings::predictionName, (match, depth) -> match.fixedPrediction = depth);
        choice("Saving", initial.saving(), (match, way) -> match.saving = way);
        choice("Rejoin by", initial.rejoin(), (match, way) -> match.rejoin = way);
        choice("Takeover bots on", initial.bots(), (match, host) -> match.bots = host);
        Function<Boolean, String> thinking = turns -> turns ? "staggered" : "all at once";
        choice("Far minions think", List.of(true, false), thinking, (match, turns) -> match.staggered = turns);
        Function<Boolean, String> timing = real -> real ? "measured" : "modelled";
        choice("Times", List.of(false, true), timing, (match, real) -> match.measured = real);
    }

    private void heading(String text) {
        add(BasicWidgetFactory.label(text, "strong", "lab-heading"), 0, getRowCount(), 2, 1);
    }

    private void row(String name, Control control) {
        control.setId("lab-" + name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]+", "-"));
        control.setMaxWidth(Double.MAX_VALUE);
        Label label = BasicWidgetFactory.label(name, "muted");
        label.setLabelFor(control);
        addRow(getRowCount(), label, control);
    }

    private void number(String name, int least, int most, int initial, ObjIntConsumer<LabMatchSettings.Builder> apply) {
        Spinner<Integer> spinner = new Spinner<>(least, most, initial);
        spinner.setEditable(true);
        spinner.getEditor().textProperty().subscribe((before, typed) -> {
            if (!typed.matches("[0-9]{0,9}")) {
                spinner.getEditor().setText(before);
            }
        });
        row(name, spinner);
        changes.add(builder -> {
            String typed = spinner.getEditor().getText();
            if (typed.isEmpty()) {
                throw new IllegalArgumentException(name + " needs a number.");
            }
            apply.accept(builder, Integer.parseInt(typed));
        });
    }

    private <C extends Enum<C> & NamedEnumOption> void choice(
            String name, C initial, BiConsumer<LabMatchSettings.Builder, C> apply) {
        choice(name, List.of(initial.getDeclaringClass().getEnumConstants()), initial, option -> option.id(), apply);
    }

    /** Starts on the first option. */
    private <T> ObservableValue<T> choice(
            String name, List<T> options, Function<T, String> words, BiConsumer<LabMatchSettings.Builder, T> apply) {
        return choice(name, options, options.getFirst(), words, apply);
    }

    private <T> ObservableValue<T> choice(
            String name,
            List<T> options,
            T initial,
            Function<T, String> words,
            BiConsumer<LabMatchSettings.Builder, T> apply) {
        ComboBox<String> box = new ComboBox<>(
                FXCollections.observableList(options.stream().map(words).toList()));
        box.setVisibleRowCount(options.size());
        box.getSelectionModel().select(options.indexOf(initial));
        row(name, box);
        ObservableValue<T> chosen =
                box.valueProperty().map(text -> options.get(box.getItems().indexOf(text)));
        changes.add(builder -> apply.accept(builder, chosen.getValue()));
        return chosen;
    }

    private <T> void explain(ObservableValue<T> chosen, Function<T, String> words) {
        Label line = BasicWidgetFactory.paragraph("", "muted", "small");
        line.textProperty().bind(chosen.map(words));
        add(line, 1, getRowCount());
    }
}
