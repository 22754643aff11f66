package dev.rollscope.adapters.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.TestSessions;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import dev.rollscope.analysis.Divergence;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RawSnapshotAdapterTest {
    @Test
    void aPeerWhoseFilesHaveAnotherExtensionIsCompared(@TempDir Path root) throws Exception {
        AdapterTestMatch match = AdapterTestMatch.inSync("three")
                .file("layout.json", "{\"rollscopeLayout\":1,\"state\":[{\"name\":\"hp\",\"type\":\"u8\"}]}");
        for (int frame = 0; frame < 3; frame++) {
            match = match.file("ann/" + frame + ".bin", new byte[] {9})
                    .file("bob/" + frame + ".bin", new byte[] {9})
                    .file("cho/" + frame + ".dat", new byte[] {(byte) (frame < 2 ? 9 : 8)});
        }
        Divergence divergence = TestSessions.analyse(match.writeTo(root))
                .getFirst()
                .divergence()
                .orElseThrow();
        assertThat(divergence.frame()).isEqualTo(2);
        assertThat(divergence.odd()).containsExactly("cho");
    }
}
