package org.jhergm.term.dyadic;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.Arrays;
import org.jhergm.term.TieCovariate;

/**
 * The sum over ties of a value given for each dyad: {@code edgecov}. Only nonzero values are
 * stored, in compressed sparse row format, so a sparse covariate of a large network stays small.
 *
 * @param rowStarts the index of each sender's first entry, followed by the number of entries
 * @param receivers each entry's receiver, in increasing order within a row
 */
@JsonTypeName("edge_covariate")
public record EdgeCovariate(
    @JsonProperty("starts") int[] rowStarts,
    @JsonProperty("receivers") int[] receivers,
    @JsonProperty("values") double[] values)
    implements TieCovariate {
  @Override
  public double getValue(int from, int to) {
    int rowStart = rowStarts[from];
    int rowEnd = rowStarts[from + 1];
    // The row omits omittedCount receivers, so receiver j has an offset between j − omittedCount
    // and j. In a full row, the search covers two entries.
    int omittedCount = rowStarts.length - 1 - (rowEnd - rowStart);
    int entry =
        Arrays.binarySearch(
            receivers,
            rowStart + Math.max(0, to - omittedCount),
            Math.min(rowEnd, rowStart + to + 1),
            to);
    return entry >= 0 ? values[entry] : 0;
  }
}
