package org.jhergm.bridge;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jhergm.run.Workers;

/**
 * Groups strings that differ only in case, Unicode normalisation form or surrounding whitespace,
 * which base R cannot do in every locale. The column {@code firstIndices} holds, for each string,
 * the index of the first string in its group.
 *
 * @param codePoints the concatenated code points of all strings
 * @param lengths the number of code points in each string
 */
public record SpellingVariantsTask(int[] codePoints, int[] lengths) implements Task {
  @Override
  public Columns run(Workers workers) {
    Map<String, Integer> firstIndexByKey = new HashMap<>();
    int[] firstIndices = new int[lengths.length];
    int offset = 0;
    for (int textIndex = 0; textIndex < lengths.length; textIndex++) {
      String text = new String(codePoints, offset, lengths[textIndex]);
      String key =
          Normalizer.normalize(text, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
      firstIndices[textIndex] = firstIndexByKey.merge(key, textIndex, Math::min);
      offset += lengths[textIndex];
    }
    return new Columns().put("firstIndices", firstIndices);
  }
}
