package org.jhergm.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;
import org.jhergm.numeric.RandomStream;
import org.junit.jupiter.api.Test;

class SnapshotSerializerTest {
  private final SnapshotSerializer serializer = new SnapshotSerializer(new int[0]);

  @Test
  void restoredRandomStreamContinuesTheSequence() {
    RandomStream stream = new RandomStream(1, 0);
    stream.nextGaussian();
    RandomStream copy = serializer.read(serializer.write(stream), RandomStream.class);
    assertEquals(stream.nextGaussian(), copy.nextGaussian());
    assertEquals(stream.nextDouble(), copy.nextDouble());
  }

  @Test
  void resolvesConstantsByReferenceAndCopiesOtherObjectsOnce() {
    double[][] writerConstants = {new Random(1).doubles(10_000).toArray()};
    double[][] readerConstants = {writerConstants[0].clone()};
    double[] state = {1};
    byte[] bytes =
        new SnapshotSerializer(writerConstants)
            .write(new double[][] {writerConstants[0], state, state});
    double[][] copy = new SnapshotSerializer(readerConstants).read(bytes, double[][].class);
    assertTrue(bytes.length < 100);
    assertSame(readerConstants[0], copy[0]);
    assertNotSame(state, copy[1]);
    assertSame(copy[1], copy[2]);
  }

  @Test
  void rejectsSnapshotWithClassOutsideAllowlist() {
    Kryo unrestrictedKryo = new Kryo();
    unrestrictedKryo.setRegistrationRequired(false);
    unrestrictedKryo.setReferences(true);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Output output = new Output(new DeflaterOutputStream(bytes))) {
      unrestrictedKryo.writeObject(output, new ArrayList<>(List.of(new StringBuilder("text"))));
    }
    RuntimeException exception =
        assertThrows(
            RuntimeException.class, () -> serializer.read(bytes.toByteArray(), ArrayList.class));
    assertTrue(exception.getMessage().contains("cannot contain the class java.lang.StringBuilder"));
  }
}
