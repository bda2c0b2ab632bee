# Prometheus alert rules for a scrape job named "ascent".
groups:
  - name: ascent
    rules:
      - alert: AscentDown
        expr: up{job="ascent"} == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "{{ $labels.instance }} does not answer." }

      - alert: AscentNotSaving
        expr: increase(ascent_save_failures_total[2m]) > 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "Writes are failing. Ask /health on that machine for the reason." }

      - alert: AscentSavingSlowly
        expr: ascent_oldest_unsaved_progress_seconds > 0.5
        for: 2m
        labels: { severity: warning }
        annotations: { summary: "The disk or the database is not keeping up." }

      - alert: AscentDiskLow
        expr: increase(ascent_refusals_total{code="no_space"}[10m]) > 0
        labels: { severity: critical }
        annotations: { summary: "New games are being refused. Free some disk space." }

      - alert: AscentFull
        expr: ascent_waiting > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "Players are waiting in line. Add a node." }

      - alert: AscentTicksLate
        expr: histogram_quantile(0.99, rate(ascent_step_lateness_seconds_bucket[5m])) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "Games stutter. Something else may be using the server's core." }

      - alert: AscentGameBroken
        expr: increase(ascent_refusals_total{code="broken"}[10m]) > 0
        labels: { severity: warning }
        annotations: { summary: "A game's rules keep throwing. The log names the game." }

      - alert: AscentRequestsFailing
        expr: rate(ascent_request_failures_total[5m]) > 0.1
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "Requests are failing. The log gives the errors." }

      - alert: AscentRestarting
        expr: changes(process_start_time_seconds{job="ascent"}[15m]) > 2
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} keeps restarting." }
