package org.jhergm;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;

/** The project's classes, as ArchUnit imports them. */
public final class CompiledClasses {
  public static final JavaClasses MAIN = importClasses("/classes/");

  private CompiledClasses() {}

  static JavaClasses importClasses(String directory) {
    return new ClassFileImporter()
        .withImportOption(location -> location.contains(directory))
        .importPackages("org.jhergm");
  }
}
