<?xml version="1.0" encoding="UTF-8"?>
<!-- Lets Maven and IDEs open the repository's root. The build is r-package/java/pom.xml, which
     requires Java 25 and Maven 3.10 and ships inside the R package. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.jhergm</groupId>
  <artifactId>jhergm-root</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <modules>
    <module>r-package/java</module>
  </modules>
</project>
