package org.jhergm.term;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.tngtech.archunit.core.domain.JavaClass;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jhergm.CompiledClasses;
import org.junit.jupiter.api.Test;

/** Checks that every shipped statistic is in the catalogue, and has stable ids for saved fits. */
class TermCatalogueTest {
  private static final List<Class<?>> SHIPPED_TYPES =
      CompiledClasses.MAIN.stream()
          .filter(type -> type.isAssignableTo(Statistic.class))
          .<Class<?>>map(JavaClass::reflect)
          .filter(type -> !Modifier.isAbstract(type.getModifiers()))
          .toList();

  @Test
  void everyStatisticHasOneEntryWithAVariant() {
    List<Variant> variants =
        Stream.of(false, true)
            .flatMap(directed -> TermCatalogue.drawVariants(5, directed, new Random(1)).stream())
            .toList();
    assertFalse(SHIPPED_TYPES.isEmpty());
    for (Class<?> type : SHIPPED_TYPES) {
      assertEquals(
          1,
          TermCatalogue.ENTRIES.stream().filter(entry -> entry.type() == type).count(),
          "Number of entries in TermCatalogue for " + type.getName());
      assertTrue(
          variants.stream().map(Variant::getStatistic).anyMatch(type::isInstance),
          "The entry of " + type.getName() + " creates no variant");
    }
  }

  @Test
  void everyStatisticHasAUniqueTypeId() {
    Set<String> ids = new HashSet<>();
    for (Class<?> type : SHIPPED_TYPES) {
      JsonTypeName id = type.getAnnotation(JsonTypeName.class);
      assertNotNull(id, type.getName() + " has no @JsonTypeName");
      assertTrue(
          !id.value().isEmpty() && ids.add(id.value()),
          "The @JsonTypeName of " + type.getName() + " is empty or not unique");
    }
  }

  @Test
  void everyFieldAndEnumConstantHasAUniquePropertyId() {
    SHIPPED_TYPES.forEach(TermCatalogueTest::assertPropertyIds);
  }

  /** Checks the members by which {@code type} is saved, and then the types of their values. */
  private static void assertPropertyIds(Class<?> type) {
    if (type.isArray()) {
      assertPropertyIds(type.getComponentType());
    } else if (type.isEnum()) {
      assertUniqueIds(Stream.of(type.getFields()).filter(Field::isEnumConstant));
    } else if (type.isRecord()) {
      assertUniqueIds(Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor));
      Stream.of(type.getRecordComponents()).forEach(field -> assertPropertyIds(field.getType()));
    } else if (!type.isInterface() && CompiledClasses.MAIN.contain(type)) {
      Constructor<?> creator =
          Stream.of(type.getDeclaredConstructors())
              .filter(constructor -> constructor.isAnnotationPresent(JsonCreator.class))
              .findFirst()
              .orElseThrow(() -> new AssertionError(type.getName() + " has no @JsonCreator"));
      assertUniqueIds(Stream.of(creator.getParameters()));
      Stream.of(creator.getParameters())
          .map(Parameter::getType)
          .forEach(TermCatalogueTest::assertPropertyIds);
    }
  }

  private static void assertUniqueIds(Stream<? extends AnnotatedElement> members) {
    Set<String> ids = new HashSet<>();
    members.forEach(member -> {
      JsonProperty id = member.getAnnotation(JsonProperty.class);
      assertNotNull(id, member + " has no @JsonProperty");
      assertTrue(
          !id.value().isEmpty() && ids.add(id.value()),
          "The @JsonProperty of " + member + " is empty or not unique");
    });
  }
}
