<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>${groupId}</groupId>
  <artifactId>${artifactId}</artifactId>
  <version>${version}</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.compiler.proc>none</maven.compiler.proc>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <wasl.version>@project.version@</wasl.version>
  </properties>

  <dependencies>
    <!-- The host supplies the API. Any other library must be shaded into this jar. -->
    <dependency>
      <groupId>dev.wasl</groupId>
      <artifactId>wasl-plugin-api</artifactId>
      <version>${wasl.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.wasl</groupId>
      <artifactId>wasl-plugin-testkit</artifactId>
      <version>${wasl.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <!-- Without a version in its name, a new jar replaces the old one in the plugin folder. -->
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <failIfNoTests>true</failIfNoTests>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <archive>
            <manifestEntries>
              <Plugin-Id>${project.artifactId}</Plugin-Id>
              <Plugin-Version>${project.version}</Plugin-Version>
              <Plugin-Requires>&gt;=1.1.0 &amp; &lt;2.0.0</Plugin-Requires>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
