package org.jhergm.bayes.exchange;

import static org.jhergm.numeric.Arithmetic.addOuterProduct;
import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;

import java.util.HashMap;
import java.util.Map;
import org.jhergm.bayes.state.Block;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.DyadStrata;
import org.jhergm.model.Ergm;
import org.jhergm.model.FixedDensityMeanField;
import org.jhergm.numeric.Cholesky;
import org.jhergm.term.Terms;

/**
 * Predicts the log ratio of a large block's normalisers with and without the dependence terms, with
 * an error of about 1 over the posterior. The baseline is the {@link FixedDensityMeanField} at the
 * observed density. Its error per tie is modelled as a quadratic in predictors that describe the
 * block, and is fitted to AIS estimates by ridge regression.
 */
public final class Surrogate {
  /** With more coefficients, warm-up has too few measurements for a quadratic. */
  private static final int MOST_COLUMNS = 16;

  private static final double MEMORY = 0.993;
  private static final double RIDGE = 10;

  /** A measurement that is further than this from its prediction counts for less. */
  private static final double NOISE = 1.5;

  /** This brings the drift to the scale of a coefficient. */
  private static final double DRIFT_SCALE = 5;

  /**
   * The traits before the coefficients: the drift, the size, the mean degree, a constant, and two
   * for the mix of members, since the largest group of like nodes is the first to turn dense.
   */
  private static final int TRAITS = 6;

  // Positions among the features. The products of traits come last, from the drift's square on.
  private static final int BIAS = 0;
  private static final int LOG_GAIN = 1;
  private static final int PRODUCTS = 2;

  private static final int MOST_KNOWN = 64;

  /** Each is kept from its first use, since the mean field jumps where a contrast changes. */
  private final Map<DyadClasses, DyadStrata> contrasts = new HashMap<>();

  /** Every move weighs the current blocks again. */
  private final Map<Block, Double> known = new HashMap<>();

  private final double[][] products;
  private final double[] moments;
  private final double[] guess;
  private double[] weights;

  /** The traits of the first block that it saw. */
  private double[] centre = {};

  /** The order of magnitude of each change statistic there, so that the ridge suits any unit. */
  private double[] units = {};

  Surrogate(int columns) {
    moments = new double[PRODUCTS + (TRAITS + columns) * (TRAITS + columns + 1) / 2];
    products = new double[moments.length][moments.length];
    guess = moments.clone();
    guess[LOG_GAIN] = 1;
    // As if the number of ties were normal, with four times its mean as variance.
    guess[PRODUCTS] = 2 / (DRIFT_SCALE * DRIFT_SCALE);
    weights = guess;
  }

  /**
   * The pinned field knows nothing of a near-complete mode. Terms that have one are also quick to
   * simulate, so that deferring would not pay.
   */
  public static boolean supportsModel(Terms terms) {
    return terms.hasSaturatingDependence() && terms.getColumnCount() <= MOST_COLUMNS;
  }

  public double predictLogNormaliserRatio(Block block) {
    if (known.size() > MOST_KNOWN) {
      clearCache();
    }
    return known.computeIfAbsent(block, _ -> computeDotProduct(weights, features(block)));
  }

  /** Must be called if a block's ties may have changed. */
  void clearCache() {
    known.clear();
  }

  /** Takes the log of an unbiased estimate of the first block's factor over the second's. */
  public void addObservation(Block block, Block other, double measured) {
    double[] features = features(block);
    addScaled(features, -1, features(other));
    // Such a log is too low on average, whichever way it is taken.
    features[BIAS] = RIDGE;
    double miss = Math.abs(measured - computeDotProduct(weights, features));
    if (!Double.isFinite(miss)) {
      return;
    }
    double trust = NOISE / Math.max(NOISE, miss);
    addOuterProduct(products, trust, features);
    addScaled(moments, trust * (measured - computeDotProduct(guess, features)), features);
  }

  /** Lets the measurements so far count for a little less. */
  public void discountObservations() {
    for (int a = 0; a < moments.length; a++) {
      addScaled(products[a], MEMORY - 1, products[a]);
      moments[a] *= MEMORY;
    }
  }

  /** Changes {@link #predictLogNormaliserRatio} to follow the measurements so far. */
  public void refitRegression() {
    double[][] precision = new double[moments.length][];
    for (int a = 0; a < moments.length; a++) {
      precision[a] = products[a].clone();
      precision[a][a] += RIDGE;
    }
    weights = new Cholesky(precision).solve(moments);
    addScaled(weights, 1, guess);
    clearCache();
  }

  /** The mean field of a wave, at its observed density. */
  public FixedDensityMeanField computeMeanField(Block block, int wave) {
    Ergm model = block.getModel(wave);
    DyadStrata contrast =
        contrasts.computeIfAbsent(
            model.getDyadDistribution().getDyadClasses(),
            _ -> DyadStrata.of(model.getDyadDistribution()));
    return FixedDensityMeanField.of(
        model, contrast, ties(block, wave) / (model.countPossibleTies() + 1));
  }

  private double[] features(Block block) {
    units = units.length == 0 ? unitsOf(block) : units;
    double[] features = new double[moments.length];
    for (int wave = 0; wave < block.getWaveCount(); wave++) {
      FixedDensityMeanField field = computeMeanField(block, wave);
      double ties = ties(block, wave);
      double[] traits = new double[TRAITS + block.getCoefficients().length];
      traits[0] = DRIFT_SCALE * field.logMassSlope();
      traits[1] = Math.log(block.getNodeCount());
      traits[2] = Math.log(ties / block.getNodeCount());
      traits[4] = 5 * Math.log(field.highStratumFraction() + 0.01);
      traits[5] =
          10
              * Math.log(
                  (field.closedTriadFraction() + 0.01) / (field.highStratumFraction() + 0.01));
      for (int column = 0; column < units.length; column++) {
        traits[TRAITS + column] = units[column] * block.getCoefficients()[column];
      }
      centre = centre.length == 0 ? traits.clone() : centre;
      addScaled(traits, -1, centre);
      traits[3] = 1;
      features[LOG_GAIN] += field.logMassRatio();
      for (int a = 0, next = PRODUCTS; a < traits.length; a++) {
        for (int b = 0; b <= a; b++) {
          features[next++] += ties * traits[a] * traits[b];
        }
      }
    }
    return features;
  }

  private static double[] unitsOf(Block block) {
    double ties = block.computeDensity() * block.countPossibleTies();
    double[] units = new double[block.getCoefficients().length];
    for (int column = 0; column < units.length; column++) {
      double square = block.getInformation()[column][column] / ties;
      units[column] = square > 0 ? Math.pow(10, Math.rint(Math.log10(square) / 2)) : 1;
    }
    return units;
  }

  private static double ties(Block block, int wave) {
    return block.getGraph(wave).getTieCount() + 0.5;
  }
}
