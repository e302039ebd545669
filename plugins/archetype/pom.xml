<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.wasl</groupId>
    <artifactId>wasl</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <!-- A plain jar, so that building the product downloads none of the archetype tools. -->
  <artifactId>wasl-plugin-archetype</artifactId>
  <name>Wasl plugin archetype</name>

  <properties>
    <scratch.repository>${project.build.directory}/repository</scratch.repository>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.wasl</groupId>
      <artifactId>wasl-plugin-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <!-- @name@ is filled in now, and ${name} when a project is generated. -->
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <configuration>
          <useDefaultDelimiters>false</useDefaultDelimiters>
          <delimiters>
            <delimiter>@</delimiter>
          </delimiters>
        </configuration>
      </plugin>
      <!-- It would find the generated project's classes from the last run. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
      <!-- The test generates a project and builds it against this build's API and kit, leaving ~/.m2 alone. -->
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <version>3.10.1</version>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
            </goals>
            <configuration>
              <localRepositoryPath>${scratch.repository}</localRepositoryPath>
              <scope>test</scope>
              <skipInstallation>${skipSlow}</skipInstallation>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-archetype-plugin</artifactId>
        <version>3.4.0</version>
        <executions>
          <execution>
            <phase>integration-test</phase>
            <goals>
              <goal>integration-test</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <localRepositoryPath>${scratch.repository}</localRepositoryPath>
          <settingsFile>src/test/settings.xml</settingsFile>
          <filterProperties>
            <user.repository>${settings.localRepository}</user.repository>
          </filterProperties>
          <skip>${skipSlow}</skip>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
