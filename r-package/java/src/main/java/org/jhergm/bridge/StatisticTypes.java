package org.jhergm.bridge;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarEntry;
import org.jhergm.term.Statistic;

/** Finds the classes of statistics in the jar, so that a new one needs no registration. */
final class StatisticTypes {
  private static final String DIRECTORY = Statistic.class.getPackageName().replace('.', '/') + "/";
  private static final String SUFFIX = ".class";

  private StatisticTypes() {}

  /**
   * Returns the classes in the package of {@link Statistic}, or below it, that have a stable id.
   */
  static List<Class<?>> findAll() {
    URL resource = Objects.requireNonNull(Statistic.class.getResource("Statistic" + SUFFIX));
    try {
      return ((JarURLConnection) resource.openConnection())
          .getJarFile().stream()
              .map(JarEntry::getName)
              .filter(name -> name.startsWith(DIRECTORY) && name.endsWith(SUFFIX))
              .<Class<?>>map(StatisticTypes::loadClass)
              .filter(type -> type.isAnnotationPresent(JsonTypeName.class))
              .toList();
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static Class<?> loadClass(String entryName) {
    String name = entryName.substring(0, entryName.length() - SUFFIX.length()).replace('/', '.');
    try {
      return Class.forName(name, /* initialize= */ false, Statistic.class.getClassLoader());
    } catch (ClassNotFoundException error) {
      throw new IllegalStateException(error);
    }
  }
}
