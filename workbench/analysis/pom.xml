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

  <artifactId>rollscope-analysis</artifactId>
  <description>Matches, settling, comparison, traces and statistics</description>

  <dependencies>
    <dependency>
      <groupId>dev.rollscope</groupId>
      <artifactId>rollscope-model</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rollscope</groupId>
      <artifactId>rollscope-adapter-native</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
