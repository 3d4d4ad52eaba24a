package org.jhergm.run;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.Registration;
import com.esotericsoftware.kryo.kryo5.SerializerFactory.FieldSerializerFactory;
import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import com.esotericsoftware.kryo.kryo5.objenesis.strategy.StdInstantiatorStrategy;
import com.esotericsoftware.kryo.kryo5.util.DefaultClassResolver;
import com.esotericsoftware.kryo.kryo5.util.MapReferenceResolver;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Serialises and deserialises an object graph, field by field. Only the build that wrote a snapshot
 * can read it.
 *
 * <p>The object graph must contain no lambda, and no record that is reachable from its own
 * components. An object held in a static field is deserialised as a copy, so it must not be
 * compared by identity.
 */
public final class SnapshotSerializer {
  private static final Pattern ALLOWED_PROJECT_PACKAGES =
      Pattern.compile("org\\.jhergm\\.(?!shaded|bridge|run).*");

  static {
    // Java 24 and later print a warning when a library uses sun.misc.Unsafe.
    System.setProperty("kryo.unsafe", "false");
  }

  private final List<Object> sharedObjects = new ArrayList<>();

  /**
   * Creates a serialiser that stores {@code constants}, and every object reachable from it, by
   * reference only. The serialiser that reads a snapshot must be given equal constants that were
   * constructed in the same way.
   */
  public SnapshotSerializer(Object constants) {
    MapReferenceResolver recordingResolver =
        new MapReferenceResolver() {
          @Override
          public int addWrittenObject(Object object) {
            sharedObjects.add(object);
            return super.addWrittenObject(object);
          }
        };
    createKryo(recordingResolver)
        .writeObject(new Output(OutputStream.nullOutputStream()), constants);
  }

  public byte[] write(Object object) {
    MapReferenceResolver referenceResolver = new MapReferenceResolver();
    sharedObjects.forEach(referenceResolver::addWrittenObject);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Output output = new Output(new DeflaterOutputStream(bytes))) {
      createKryo(referenceResolver).writeObject(output, object);
    }
    return bytes.toByteArray();
  }

  public <T> T read(byte[] snapshot, Class<T> type) {
    MapReferenceResolver referenceResolver = new MapReferenceResolver();
    sharedObjects.forEach(
        object -> referenceResolver.setReadObject(referenceResolver.nextReadId(type), object));
    return createKryo(referenceResolver).readObject(new Input(decompress(snapshot)), type);
  }

  /**
   * Decompresses the whole snapshot first, so that no object is deserialised from bytes that fail
   * their checksum.
   */
  private static byte[] decompress(byte[] snapshot) {
    try (var input = new InflaterInputStream(new ByteArrayInputStream(snapshot))) {
      return input.readAllBytes();
    } catch (IOException exception) {
      throw new UserError("checkpoint", "The checkpoint is damaged. Delete it to start again.");
    }
  }

  private static Kryo createKryo(MapReferenceResolver referenceResolver) {
    Kryo kryo = new Kryo(new AllowlistClassResolver(), referenceResolver);
    kryo.setClassLoader(SnapshotSerializer.class.getClassLoader());
    kryo.setRegistrationRequired(false);
    kryo.setOptimizedGenerics(false);
    kryo.setInstantiatorStrategy(new StdInstantiatorStrategy());
    FieldSerializerFactory serializerFactory = new FieldSerializerFactory();
    // An inner class holds its outer object in a synthetic field.
    serializerFactory.getConfig().setIgnoreSyntheticFields(false);
    kryo.setDefaultSerializer(serializerFactory);
    return kryo;
  }

  /**
   * Allows only data classes: primitives, this project's classes, random generators, collections,
   * and arrays of these.
   */
  private static final class AllowlistClassResolver extends DefaultClassResolver {
    @Override
    @SuppressWarnings("rawtypes")
    public Registration registerImplicit(Class type) {
      if (!isAllowed(type)) {
        throw new IllegalArgumentException("A snapshot cannot contain the class " + type.getName());
      }
      return super.registerImplicit(type);
    }

    private static boolean isAllowed(Class<?> type) {
      if (type.isArray()) {
        return isAllowed(type.getComponentType());
      }
      String packageName = type.getPackageName();
      boolean isCollection =
          Collection.class.isAssignableFrom(type)
              || Map.class.isAssignableFrom(type)
              || type == BitSet.class;
      return type.isPrimitive()
          || (isCollection && packageName.equals("java.util"))
          || packageName.startsWith(UniformRandomProvider.class.getPackageName())
          || (ALLOWED_PROJECT_PACKAGES.matcher(packageName).matches() && !type.isHidden());
    }
  }
}
