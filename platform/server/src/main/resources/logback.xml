<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder class="ch.qos.logback.core.encoder.LayoutWrappingEncoder">
      <charset>UTF-8</charset>
      <layout class="dev.wasl.server.monitoring.LogLines">
        <format>${WASL_LOG_FORMAT:-text}</format>
      </layout>
    </encoder>
  </appender>

  <logger name="dev.wasl" level="${WASL_LOG_LEVEL:-INFO}"/>
  <!-- Its complaints come back as a plugin's reason for refusal. -->
  <logger name="org.pf4j" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
