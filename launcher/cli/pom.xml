<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.storefront</groupId>
    <artifactId>storefront</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>storefront-launcher-cli</artifactId>
  <description>make run, backup and restore. A separate module because it depends on store, whose tests depend on the launcher</description>

  <properties>
    <start-class>dev.storefront.launcher.cli.Launcher</start-class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.storefront</groupId>
      <artifactId>storefront-launcher</artifactId>
      <exclusions>
        <exclusion>
          <groupId>org.testcontainers</groupId>
          <artifactId>testcontainers</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.storefront</groupId>
      <artifactId>storefront-store</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These tests start the packaged service many times, and none of them measures speed. -->
          <environmentVariables>
            <WARM_UP_SECONDS>0</WARM_UP_SECONDS>
            <JAVA_OPTS>-XX:TieredStopAtLevel=1</JAVA_OPTS>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
