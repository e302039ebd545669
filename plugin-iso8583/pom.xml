<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.wasl</groupId>
    <artifactId>wasl</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>plugin-iso8583</artifactId>
  <name>Wasl plugin for ISO 8583 bank links</name>

  <dependencies>
    <!-- A second opinion on packing. It is under the LGPL, and the plugin itself does not use it. -->
    <dependency>
      <groupId>net.sf.j8583</groupId>
      <artifactId>j8583</artifactId>
      <version>2.0.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
