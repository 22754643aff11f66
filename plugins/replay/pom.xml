<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rollscope</groupId>
    <artifactId>rollscope</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>rollscope-replay</artifactId>
  <description>Replays a match in the real game, to find what a desync depends on</description>

  <dependencies>
    <dependency>
      <groupId>dev.rollscope</groupId>
      <artifactId>rollscope-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rollscope</groupId>
      <artifactId>rollscope-ui</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rollscope</groupId>
      <artifactId>rollscope-adapter-native</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testfx</groupId>
      <artifactId>openjfx-monocle</artifactId>
    </dependency>
  </dependencies>
</project>
