<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <!-- Control characters are replaced, so that no one's text can pass for a line of the log. -->
      <pattern>%d{"yyyy-MM-dd'T'HH:mm:ss.SSSX",UTC} %-5level %logger{0}: %replace(%msg){'\p{Cntrl}', ' '}%replace( %mdc){'^ $', ''}%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.wasl" level="${WASL_LOG_LEVEL:-INFO}"/>
  <!-- Its complaints come back as a plugin's reason for refusal. -->
  <logger name="org.pf4j" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
