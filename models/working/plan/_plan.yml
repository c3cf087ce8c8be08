version: 2

models:
  - name: int_calibration_lineages
    description: >-
      One row per scorer and version, with what the input and the history say about it as the build starts. A scorer
      with neither has one row without a version.
    data_tests:
      - calibration_grain: {name: lineages_grain, arguments: {columns: [scorer, scorer_version]}}
  - name: int_calibration_windows
    description: One row per fit to attempt, with its days and totals. A repeat of the last attempt is left out.
    data_tests:
      - calibration_grain: {name: windows_grain, arguments: {columns: [calibrator_id]}}

unit_tests:
  - name: each_reason_gets_its_cut_off
    model: int_calibration_windows
    config: &example_only
      enabled: "{{ (project_name == 'dbt_calibration' and target.type == 'duckdb' and not var('calibration_scorers', none)) | as_bool }}"
    overrides:
      macros:
        _rehearings: |
          select '' as lineage_id, '' as reason, *, '' as replaces_id, '' as heard_key
          from (select null::date, null::date, null::date, null::date, null::date)
              as dates (period, as_of, valid_from, window_from, window_to)
        _past_attempts: select '' as lineage_id, '' as attempt_key
    given:
      - input: ref('int_calibration_lineages')
        format: csv
        rows: |
          lineage_id,as_of,is_in_use,refit,window_days,label_delay_days,is_dated,last_event,last_promoted_id,last_as_of,last_period,fit_key,last_fit_key,input_key,last_input_key,is_forced,refusal
          new,2024-03-20,true,monthly,90,0,true,,,,,a,,x,,false,
          on time,2024-03-03,true,monthly,90,0,true,promote,c1,2024-02-02,2024-02-01,a,a,x,y,false,
          late,2024-03-20,true,monthly,90,0,true,promote,c1,2024-02-02,2024-02-01,a,a,x,y,false,
          not due,2024-03-20,true,monthly,90,0,true,promote,c1,2024-02-29,2024-03-01,a,a,x,y,false,
          manual,2024-03-20,true,manual,90,0,true,promote,c1,2024-02-02,2024-02-01,a,a,x,y,false,
          retuned,2024-03-20,true,manual,30,5,true,promote,c1,2024-02-02,2024-02-01,b,a,x,y,false,
          forced,2024-03-20,true,manual,90,0,true,promote,c1,2024-02-02,2024-02-01,a,a,x,y,true,
          rejected,2024-03-20,true,monthly,90,0,true,reject,,2024-03-19,2024-03-01,a,a,x,y,false,
          same input,2024-03-20,true,monthly,90,0,true,reject,,2024-03-20,2024-03-01,a,a,x,x,false,
          refused,2024-03-20,true,monthly,90,0,true,,,,,a,,x,,false,a mistake
      - input: ref('int_calibration_scan')
        rows: []
    expect:
      format: csv
      rows: |
        lineage_id,reason,window_from,window_to
        new,first fit,2023-12-22,2024-03-20
        on time,scheduled,2023-12-02,2024-02-29
        late,scheduled,2023-12-22,2024-03-20
        retuned,settings changed,2024-02-15,2024-03-15
        forced,forced,2023-12-22,2024-03-20
        rejected,retry,2023-12-22,2024-03-20
