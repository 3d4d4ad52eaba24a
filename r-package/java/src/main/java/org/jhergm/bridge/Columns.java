package org.jhergm.bridge;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * The result of a step: named values, which R's {@code read_java_columns()} converts to a named
 * list. Each {@code take} method removes its value, so that it can be garbage-collected once R has
 * copied it.
 */
public final class Columns {
  private enum Type {
    INTEGER,
    DOUBLE,
    LOGICAL,
    RAW,
    CHARACTER,
    FACTOR,
    MATRIX,
    LIST
  }

  private record Entry(Type type, Object value) {}

  private final Map<String, Entry> entriesByName = new LinkedHashMap<>();

  public Columns put(String name, int... values) {
    return putEntry(name, Type.INTEGER, values);
  }

  public Columns put(String name, double... values) {
    return putEntry(name, Type.DOUBLE, values);
  }

  public Columns put(String name, boolean value) {
    return putEntry(name, Type.LOGICAL, new boolean[] {value});
  }

  public Columns put(String name, Columns columns) {
    return putEntry(name, Type.LIST, columns);
  }

  public Columns putBytes(String name, byte[] values) {
    return putEntry(name, Type.RAW, values);
  }

  public Columns putStrings(String name, List<String> values) {
    return putEntry(name, Type.CHARACTER, values.toArray(String[]::new));
  }

  /** R receives the constants' names in lower case. They cross as codes, with their levels. */
  @SuppressWarnings("EnumOrdinal") // The ordinals index the levels that are sent with them.
  public <E extends Enum<E>> Columns putEnums(String name, Class<E> type, List<E> values) {
    Columns factor =
        new Columns()
            .putStrings(
                "levels", Arrays.stream(type.getEnumConstants()).map(Columns::formatEnum).toList())
            .put("codes", values.stream().mapToInt(Enum::ordinal).toArray());
    return putEntry(name, Type.FACTOR, factor);
  }

  public Columns putEnum(String name, Enum<?> value) {
    return putStrings(name, List.of(formatEnum(value)));
  }

  /** {@code values} is in column-major order, as R stores it. */
  public Columns putMatrix(String name, int rowCount, int columnCount, double[] values) {
    return putEntry(
        name, Type.MATRIX, new Columns().put("values", values).put("dim", rowCount, columnCount));
  }

  /** {@code rows} must not be empty. */
  public Columns putMatrix(String name, double[][] rows) {
    int columnCount = rows[0].length;
    double[] values = new double[Math.multiplyExact(rows.length, columnCount)];
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < columnCount; column++) {
        values[column * rows.length + row] = rows[row][column];
      }
    }
    return putMatrix(name, rows.length, columnCount, values);
  }

  public String[] getNames() {
    return entriesByName.keySet().toArray(String[]::new);
  }

  /** The type of each value, in the order of {@link #getNames}. */
  public String[] getTypes() {
    return entriesByName.values().stream()
        .map(entry -> formatEnum(entry.type()))
        .toArray(String[]::new);
  }

  public int[] takeInts(String name) {
    return (int[]) takeValue(name);
  }

  public double[] takeDoubles(String name) {
    return (double[]) takeValue(name);
  }

  public boolean[] takeBooleans(String name) {
    return (boolean[]) takeValue(name);
  }

  public byte[] takeBytes(String name) {
    return (byte[]) takeValue(name);
  }

  public String[] takeStrings(String name) {
    return (String[]) takeValue(name);
  }

  /** Returns a list, or the parts of a factor or a matrix. */
  public Columns takeColumns(String name) {
    return (Columns) takeValue(name);
  }

  private Object takeValue(String name) {
    return Objects.requireNonNull(entriesByName.remove(name), name).value();
  }

  private Columns putEntry(String name, Type type, Object value) {
    entriesByName.put(name, new Entry(type, value));
    return this;
  }

  static String formatEnum(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
