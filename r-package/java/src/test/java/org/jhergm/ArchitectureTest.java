package org.jhergm;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.jhergm.CompiledClasses.MAIN;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.lang.conditions.ArchConditions;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The layers of docs/architecture.md, and the conventions that a compiler does not check. */
class ArchitectureTest {
  /** A package may use only the packages of earlier layers. */
  private static final List<String> LAYERS =
      List.of(
          "graph numeric run",
          "term community display mrf partition relabel",
          "term.dyadic term.structural gof",
          "model",
          "term.diagnostic simulate.sweep game",
          "simulate.jump predict",
          "simulate",
          "bayes.prior likelihood.optimize",
          "bayes.state likelihood.problem",
          "bayes.draw bayes.exchange bayes.move likelihood.mple",
          "bayes.move.coefficient likelihood.mcmle",
          "bayes.move.partition",
          "bayes.schedule",
          "bayes.init",
          "bayes",
          "bridge");

  @Test
  void everyPackageBelongsToALayer() {
    classes().should().resideInAnyPackage(getPackages(LAYERS)).check(MAIN);
  }

  @Test
  void packagesUseOnlyEarlierLayers() {
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      var notEarlier = resideInAnyPackage(getPackages(LAYERS.subList(layer, LAYERS.size())));
      for (String name : getPackages(List.of(LAYERS.get(layer)))) {
        noClasses()
            .that()
            .resideInAPackage(name)
            .should()
            .dependOnClassesThat(notEarlier.and(DescribedPredicate.not(resideInAnyPackage(name))))
            .check(MAIN);
      }
    }
  }

  @Test
  void packagesHaveNoCycle() {
    slices().matching("org.jhergm.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void estimatorsDoNotUseEachOther() {
    slices()
        .matching("org.jhergm.(bayes|likelihood|mrf)..")
        .should()
        .notDependOnEachOther()
        .check(MAIN);
  }

  @Test
  void everyPropertyTestHasASeed() {
    DescribedPredicate<JavaMethod> seeded =
        DescribedPredicate.describe(
            "seeded", method -> !method.getAnnotationOfType(Property.class).seed().isEmpty());
    methods()
        .that()
        .areAnnotatedWith(Property.class)
        .should(ArchConditions.be(seeded))
        .check(CompiledClasses.importClasses("/test-classes/"));
  }

  private static String[] getPackages(List<String> layers) {
    return layers.stream()
        .flatMap(layer -> Stream.of(layer.split(" ")))
        .map(name -> "org.jhergm." + name)
        .toArray(String[]::new);
  }
}
