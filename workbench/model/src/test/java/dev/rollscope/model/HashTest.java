package dev.rollscope.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HashTest {

    @ParameterizedTest
    @CsvSource(quoteCharacter = '`', textBlock = """
        '00Ab',                 '0XaB',                true
        'ab',                   171,                   true
        '171',                  171,                   true
        'ffffffff',             -1,                    true
        'ffffffffffffffff',     -1,                    true
        4294967295,             -1,                    true
        18446744073709551615,   -1,                    true
        '-1',                   4294967295,            true
        '0100000000000000000',  295147905179352825856, true
        '000000000000000000ab', 'AB',                  true
        'c41d09e2',             'ffffffffc41d09e2',    true
        '441d09e2',             'ffffffff441d09e2',    false
        '4294967295',           '-1',                  true
        '3290237410',           'c41d09e2',            true
        '-0x3be2f61e',          'C41D09E2',            true
        'C4-1D-09-E2',          3290237410,            true
        'e2091dc4',             'c41d09e2',            true
        ' 41d09e2',             '041d09e2',            true
        -2,                     65534,                 true
        -2,                     65533,                 false
        '10',                   '16',                  false
        'c41d09e2',             'c41d09e3',            false
        4294967296,             0,                     false
        9007199254740993,       9007199254740992,      false
        '0x10',                 10,                    false
        '171',                  'ab',                  true
        'Zm9v',                 'zm9v',                false
        """)
    void oneChecksumHasManySpellings(String a, String b, boolean same) {
        assertThat(hash(a).sameAs(hash(b))).isEqualTo(same);
        assertThat(hash(b).sameAs(hash(a))).isEqualTo(same);
    }

    @Test
    void aColumnKeepsEachSpelling() {
        List<Hash> hashes =
                Arrays.asList(hash("'0x00ab'"), hash("-5"), null, hash("'Zm9v'"), hash("18446744073709551615"));
        RecordedPasses.Appender passes = new RecordedPasses.Appender();
        hashes.forEach(hash -> passes.add(Pass.bare(0).withResult(hash, null)));
        assertThat(IntStream.range(0, 5).mapToObj(passes.snapshot()::hash)).containsExactlyElementsOf(hashes);
        assertThat(hashes.getFirst().text()).isEqualTo("0x00ab");
    }

    private static Hash hash(String json) {
        return json.startsWith("'") ? Hash.ofText(json.replace("'", "")) : Hash.ofInteger(new BigInteger(json));
    }
}
