package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.settings.BudgetFile;
import dev.rollscope.ui.state.MatchState;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The budget in force, and the file that it comes from. */
public final class ActivePerformanceBudget {
    private static final String FILE_SETTING = "performance.budget";

    private final MatchState state;
    private final ObjectProperty<Loaded> loaded =
            new SimpleObjectProperty<>(new Loaded(Path.of(BudgetFile.USUAL_NAME), PerformanceBudget.NONE, ""));

    /** {@code error} is empty unless the file could not be read. */
    private record Loaded(Path file, PerformanceBudget budget, String error) {}

    ActivePerformanceBudget(MatchState state) {
        this.state = state;
    }

    public ObservableValue<PerformanceBudget> limits() {
        return loaded.map(Loaded::budget);
    }

    public ObservableValue<String> error() {
        return loaded.map(Loaded::error);
    }

    public Path file() {
        return loaded.get().file;
    }

    /** Reads the chosen file, or else the nearest one to the working folder. */
    public void reload(Runnable afterwards) {
        String chosen = state.settings().getOrDefault(FILE_SETTING, "");
        state.background().run(() -> read(chosen), loaded::set, afterwards);
    }

    private static Loaded read(String chosen) {
        Path file = BudgetFile.nearest(Path.of(""));
        try {
            file = chosen.isBlank() ? file : BudgetAndPathFieldParser.path(chosen);
            return new Loaded(file, new BudgetFile(file).read(), "");
        } catch (UserException e) {
            return new Loaded(file, PerformanceBudget.NONE, String.valueOf(e.getMessage()));
        }
    }

    public void switchTo(String file, Runnable afterwards) {
        state.settings().put(FILE_SETTING, file);
        reload(afterwards);
    }

    /** Writes the budget, and makes that file the one in force. {@code onFailure} is given a message. */
    public void save(String target, PerformanceBudget budget, Runnable onSaved, Consumer<String> onFailure) {
        Loaded before = loaded.get();
        state.background().run(() -> write(target, budget, before), failure -> {
            if (failure.isPresent()) {
                onFailure.accept(failure.get());
            } else if (target.equals(before.file.toString())) {
                reload(onSaved);
            } else {
                switchTo(target, onSaved);
            }
        });
    }

    /** Gives the reason if it fails. It never overwrites limits that the user has not seen. */
    private static Optional<String> write(String target, PerformanceBudget budget, Loaded shown) {
        try {
            BudgetFile file = new BudgetFile(BudgetAndPathFieldParser.path(target));
            Loaded present = read(target);
            if (!present.budget.equals(PerformanceBudget.NONE) && !present.equals(shown)) {
                return Optional.of(
                        target + " holds limits that were not shown here, so it is left as it is. Load it first.");
            }
            file.write(budget);
            return Optional.empty();
        } catch (UserException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }
}
