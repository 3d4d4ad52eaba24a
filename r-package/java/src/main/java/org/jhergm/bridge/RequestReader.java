package org.jhergm.bridge;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jhergm.model.ParameterDraws;
import tools.jackson.core.JsonParser;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.MapperBuilderState;
import tools.jackson.databind.deser.BeanDeserializerFactory;
import tools.jackson.databind.deser.Deserializers;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleDeserializers;

/**
 * Deserialises R's requests. In the JSON, {@code {"array": 2}} refers to the array at zero-based
 * index 2 among those sent with the request. An unknown field is an error, and so is an omitted
 * primitive field. An enum constant is given by its name, in lower case.
 */
final class RequestReader {
  private static final String ARRAYS_ATTRIBUTE = "arrays";

  private static final ObjectMapper MAPPER = createMapper();

  private RequestReader() {}

  /** Both halves mostly load classes, which R's first call waits for, so they run concurrently. */
  private static ObjectMapper createMapper() {
    var statisticTypes = CompletableFuture.supplyAsync(StatisticTypes::findAll);
    Deserializers deserializers =
        new SimpleDeserializers()
            .addDeserializer(ParameterDraws.class, new ParameterDrawsDeserializer())
            .addDeserializer(byte[].class, new ArrayReferenceDeserializer<>(byte[].class))
            .addDeserializer(int[].class, new ArrayReferenceDeserializer<>(int[].class))
            .addDeserializer(double[].class, new ArrayReferenceDeserializer<>(double[].class));
    return new BuilderWithoutModules()
        .deserializerFactory(
            BeanDeserializerFactory.instance.withAdditionalDeserializers(deserializers))
        .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
        .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .registerSubtypes(statisticTypes.join())
        .build();
  }

  static <T> T read(Class<T> type, String json, List<Object> arrays) {
    return MAPPER.readerFor(type).withAttribute(ARRAYS_ATTRIBUTE, arrays).readValue(json);
  }

  /** Omits Jackson's built-in java.time module, which no request uses and which is slow to load. */
  private static final class BuilderWithoutModules extends JsonMapper.Builder {
    BuilderWithoutModules() {
      super(new JsonFactory());
    }

    @Override
    public MapperBuilderState saveStateApplyModules() {
      return _saveState();
    }
  }

  private static final class ParameterDrawsDeserializer extends ValueDeserializer<ParameterDraws> {
    @Override
    public ParameterDraws deserialize(JsonParser parser, DeserializationContext context) {
      return context.readValue(parser, ParameterDrawsData.class).toParameterDraws();
    }
  }

  private static final class ArrayReferenceDeserializer<T> extends ValueDeserializer<T> {
    private final Class<T> arrayType;

    ArrayReferenceDeserializer(Class<T> arrayType) {
      this.arrayType = arrayType;
    }

    @Override
    public T deserialize(JsonParser parser, DeserializationContext context) {
      int index = context.readTree(parser).required("array").intValue();
      return arrayType.cast(((List<?>) context.getAttribute(ARRAYS_ATTRIBUTE)).get(index));
    }
  }
}
