package dev.rollscope.plugins.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A game of one number with a hand-written driver. Its argument names what is wrong with it. */
public final class CounterGame {
    private final String fault;
    private long total;
    private long unsaved;
    /** In the state, but in no hash and no snapshot for a joiner. */
    private long unsent;

    private boolean loud;
    private boolean struck;

    CounterGame(String fault) {
        this.fault = fault;
    }

    private void start(String[] fields, String[] args) throws IOException {
        loud = fields[3].contains("loud");
        struck = fault.equals("local") && (fields[2].equals("[2]") || fields[1].equals("bob"));
        if (fault.equals("streak") && fields[1].equals("bob")) {
            int run = 0;
            while (!Path.of(args[1], "run-" + run).toFile().createNewFile()) {
                run++;
            }
            struck = run < 4 || run % 2 == 1;
        }
    }

    void step(long frame, long input) {
        total += (struck && frame == 40) || (loud && fault.equals("local") && frame == 5) ? 1 : 0;
        unsaved += fault.equals("unsaved") && frame >= 40 ? 1 : 0;
        unsent = fault.equals("unsent") ? unsent + 1 : loud && frame >= 20 ? 1 : 0;
        total = (total * 31 + input + unsaved) % 1_000_003;
    }

    String pass(long frame) {
        return "{\"frame\":" + frame + ",\"hash\":" + (fault.equals("stub-hash") ? 7 : total);
    }

    public static void main(String[] args) throws Exception {
        CounterGame game = new CounterGame(args[0]);
        Map<String, List<Long>> slots = new HashMap<>();
        long input = 0;
        try (PrintStream log =
                new PrintStream(Files.newOutputStream(Path.of(System.getenv("ROLLSCOPE_LOG"))), true, UTF_8)) {
            log.println("{\"type\":\"header\",\"commands\":"
                    + (args[0].equals("bare")
                            ? "[]"
                            : "[\"save\",\"load\",\"export\",\"import\""
                                    + (List.of(args).contains("no-break") ? "]" : ",\"break\"]"))
                    + "}");
            for (String line : Files.readAllLines(Path.of(System.getenv("ROLLSCOPE_SCRIPT")))) {
                String[] fields = line.split("\t", -1);
                switch (fields[0]) {
                    case "start" -> game.start(fields, args);
                    case "input" -> input = Long.parseLong(fields[2]);
                    case "save" -> slots.put(fields[1], List.of(game.total, game.unsent));
                    case "load" -> {
                        game.total = slots.get(fields[1]).getFirst();
                        game.unsent = slots.get(fields[1]).getLast();
                    }
                    case "export" -> Files.writeString(Path.of(fields[1]), Long.toString(game.total));
                    case "import" -> game.total = Long.parseLong(Files.readString(Path.of(fields[1])));
                    case "step" -> {
                        long frame = Long.parseLong(fields[1]);
                        game.step(frame, input);
                        if (frame != 20 || misbehave(args, log)) {
                            log.println(game.pass(frame)
                                    + (fields[2].equals("hash")
                                            ? "}"
                                            : ",\"state\":{\"total\":" + game.total + ",\"unsent\":" + game.unsent
                                                    + (List.of(args).contains("address")
                                                            ? ",\"address\":"
                                                                    + ProcessHandle.current()
                                                                            .pid()
                                                            : "")
                                                    + "}}"));
                        }
                    }
                    default -> {}
                }
            }
            if (!args[0].equals("no-end")) {
                log.println("{\"type\":\"end\"}");
            }
        }
    }

    /** Returns whether the pass is still logged. */
    private static boolean misbehave(String[] args, PrintStream log) throws Exception {
        switch (args[0]) {
            case "crash" -> throw new IllegalStateException("out of ammo");
            case "hang" -> {
                Path pids = Path.of(args[1]);
                Path draft = Files.writeString(
                        Files.createTempFile(pids.getParent(), "draft", ""),
                        "" + ProcessHandle.current().pid());
                Files.move(draft, pids.resolve(draft.getFileName()));
                Thread.sleep(Long.MAX_VALUE);
            }
            case "flood" -> {
                byte[] noise = "noise\n".repeat(10_000).getBytes(UTF_8);
                while (true) {
                    System.out.write(noise);
                }
            }
            case "garbage" -> log.println("{\"frame\":20,\"ha");
            default -> {}
        }
        return !args[0].equals("skips");
    }
}
