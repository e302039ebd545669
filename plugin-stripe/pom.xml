<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.wasl</groupId>
    <artifactId>wasl</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>plugin-stripe</artifactId>
  <name>Wasl plugin for Stripe</name>

  <dependencies>
    <!-- A second opinion on signatures and parameter names. The plugin itself does not use it. -->
    <dependency>
      <groupId>com.stripe</groupId>
      <artifactId>stripe-java</artifactId>
      <version>33.2.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
