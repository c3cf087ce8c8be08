{#
    The registry is one append-only table, calibration_registry, that dbt does not manage: no flag or
    materialization can rebuild it. An entry is one `event` record with the records that belong to it.
    A change to this layout needs a new format version and a migration.
#}

{% macro registry_format() %}
    {{ return(1) }}
{% endmacro %}


{# The columns that every record has, then those of each kind of record. #}
{% macro registry_layout() %}
    {{ return({
        'all': {
            'format_version': 'integer', 'record': 'text', 'entry_id': 'text', 'build_id': 'text',
            'recorded_at': 'timestamp',
            'scorer': 'text', 'scorer_version': 'text', 'score_key': 'text', 'calibrator_id': 'text',
        },
        'event': {
            'event_no': 'integer', 'event': 'text', 'reason': 'text', 'is_served': 'boolean', 'valid_from': 'date',
            'method': 'text', 'as_of': 'date', 'period': 'date',
            'window_from': 'date', 'window_to': 'date', 'fit_from': 'date',
            'fit_key': 'text', 'attempt_key': 'text', 'input_key': 'text',
            'n_fit': 'bigint', 'n_holdout': 'bigint', 'n_effective': 'double',
            'ece_raw': 'double', 'ece_cal': 'double', 'brier_raw': 'double', 'brier_cal': 'double',
            'auc_raw': 'double', 'auc_cal': 'double',
            'brier_isotonic': 'double', 'brier_sigmoid': 'double', 'brier_identity': 'double',
            'champion_id': 'text', 'ece_champion': 'double', 'brier_champion': 'double', 'flip_share': 'double',
        },
        'step': {
            'step': 'integer', 'score_from': 'double', 'score_to': 'double',
            'probability': 'double', 'probability_from': 'double', 'probability_to': 'double',
            'n': 'bigint', 'weight': 'double', 'positives': 'double',
            'observed_lower': 'double', 'observed_upper': 'double',
            'n_effective': 'double', 'n_window': 'bigint', 'decile': 'integer',
        },
        'gate': {
            'gate': 'text', 'value': 'double', 'threshold': 'double',
            'passed': 'boolean', 'is_waived': 'boolean', 'message': 'text',
        },
        'bin': {
            'kind': 'text', 'bin': 'integer', 'bin_from': 'double', 'bin_to': 'double', 'n': 'bigint',
            'mean_predicted': 'double', 'mean_observed': 'double',
            'observed_lower': 'double', 'observed_upper': 'double',
        },
    }) }}
{% endmacro %}


{% macro registry_columns() %}
    {% set columns = {} %}
    {% for part in dbt_calibration.registry_layout().values() %}
        {% do columns.update(part) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# A select of `relation` as records of one kind, with nulls in the columns that it lacks. #}
{% macro as_records(record, relation, columns=none) %}
    {%- set stamps = {
        'format_version': dbt_calibration.registry_format(),
        'record': "'" ~ record ~ "'",
        'build_id': "'" ~ invocation_id ~ "'",
        'recorded_at': "'" ~ run_started_at.strftime('%Y-%m-%d %H:%M:%S.%f') ~ "'",
    } %}
    {%- set layout = dbt_calibration.registry_layout() %}
    select
        {%- for name, type in dbt_calibration.registry_columns().items() %}
        {%- set is_given = name in layout.all or name in (columns or layout[record]) %}
        cast({{ stamps.get(name, name if is_given else 'null') }} as {{ dbt_calibration.sql_type(type) }})
            as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ relation }}
{% endmacro %}
