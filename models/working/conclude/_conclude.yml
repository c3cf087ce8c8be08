version: 2

models:
  - name: int_calibration_findings
    description: >-
      One row per scorer and version that is in use or has no calibrator, with its status in a sentence. A scorer with none in use has one row
      without a version.
    data_tests:
      - calibration_grain: {name: findings_grain, arguments: {columns: [scorer, scorer_version]}}

unit_tests:
  - name: the_worst_finding_sets_the_status
    model: int_calibration_findings
    config: &example_only
      enabled: "{{ (project_name == 'dbt_calibration' and target.type == 'duckdb' and not var('calibration_scorers', none)) | as_bool }}"
    overrides:
      macros:
        _registry: unread
        _hearings: select 'refuted' as lineage_id, null as withdrawal, 'a reason' as refutation
        _correction_findings: select unnest(['mended', 'drifted']) as lineage_id, 'a move' as correction
        _withheld_corrections: select 'inverted' as lineage_id, 'a reason' as withholding
        _score_shift: |
          select *, null::date as day, 'a reason' as finding
          from (values ('broken feed', 'error'), ('moved', 'warn'), ('drifted', 'warn')) as shifts (lineage_id, alarm)
        _standing_verdicts: |
          select *, 'c' as calibrator_id, 'a reason' as gate_message
          from (values ('drifted', 'ece'), ('rejected', 'ece'), ('waiting', 'enough_labels')) as verdicts (lineage_id, failed_gate)
        _current_drift: |
          select
              *, '' as segment_name, '' as segment_value, date '2024-03-10' as since, date '2024-03-01' as shift_day,
              date '2024-03-20' as day, date '2024-03-20' as labelled_day, 500 as n_labelled,
              0.1 as ece, 0.05 as ece_limit, 0.1 as bias, false as has_offsets
          from (values
              ('drifted', 'drift'), ('old', 'warning'), ('rejected', 'ok'), ('waiting', 'ok'), ('broken rule', 'warning'),
              ('broken feed', 'drift'), ('moved', 'ok'), ('mended', 'warning'), ('inverted', 'ok')
          ) as drift (lineage_id, status)
    given:
      - input: ref('int_calibration_lineages')
        format: csv
        rows: |
          scorer,lineage_id,is_in_use,is_dated,refit,as_of,refusal
          drifted,drifted,true,true,monthly,2024-03-20,
          old,old,true,true,weekly,2024-03-20,
          rejected,rejected,true,true,monthly,2024-03-20,
          waiting,waiting,true,true,monthly,2024-03-20,
          broken rule,broken rule,true,true,monthly,2024-03-20,
          broken feed,broken feed,true,true,monthly,2024-03-20,
          moved,moved,true,true,monthly,2024-03-20,
          refuted,refuted,true,true,monthly,2024-03-20,
          mended,mended,true,true,monthly,2024-03-20,
          inverted,inverted,true,true,monthly,2024-03-20,
          unjudged,unjudged,true,true,monthly,2024-03-20,
          unfitted,unfitted,true,true,monthly,2024-03-20,
          unfitted,retired,false,true,monthly,2024-03-20,
          empty,,false,true,monthly,,
          mistyped,mistyped,true,true,monthly,2024-03-20,a mistake
      - input: ref('int_calibration_live')
        format: sql
        rows: |
          select
              lineage_id, lineage_id as calibrator_id, 'promote' as event, 'scheduled' as reason, 1 as span,
              date '2024-03-01' as period, date '2024-03-01' as valid_from
          from unnest(['drifted', 'old', 'rejected', 'waiting', 'broken rule', 'unjudged', 'broken feed', 'moved', 'refuted', 'mended', 'inverted']) as live (lineage_id)
      - input: ref('int_calibration_rule_checks')
        rows:
          - {calibrator_id: broken rule, rule: accept, status: failing}
          - {calibrator_id: waiting, rule: reject, status: failing}
    expect:
      format: csv
      rows: |
        scorer,status
        drifted,drift
        old,stale
        rejected,rejected
        waiting,ok
        broken rule,rule_failing
        broken feed,scores_shifted
        moved,scores_shifted
        refuted,rejected
        mended,corrected
        inverted,drift
        unjudged,awaiting_labels
        unfitted,no_calibrator
        empty,no_rows
        mistyped,refused
