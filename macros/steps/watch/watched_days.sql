{# One row per lineage and watched day. `day_key` changes with anything that its figures rest on. #}
{% macro _watched_days() %}
    {%- set columns = ['lineage_id', 'scorer', 'scorer_version', 'day', 'monitor_days', 'calibrator_id', 'epoch', 'is_mature', 'is_corrected', 'setup_key'] %}
    select
        days.*,
        {{ _digest([
            'days.scorer', 'days.monitor_days', 'epoch', 'is_mature', 'is_corrected', 'setup_key', 'checksum', 'max_ece', 'offset_columns'
        ]) }} as day_key
    from (
        select {{ columns | join(', ') }}, sum(checksum) as checksum
        from ({{ _daily_sums() }}) as sums
        where is_watched and segment_name = ''
        group by {{ columns | join(', ') }}
    ) as days
    inner join {{ ref('dbt_calibration', 'int_calibration_lineages').render() }} as lineages on days.lineage_id = lineages.lineage_id
{% endmacro %}


{# One row per lineage with watched `days`, and the first that differs from the `kept` signals. #}
{% macro _first_changes(days, kept) %}
    select lineage_id, coalesce(min(case when n_sides = 1 then day end), max(day) + 1) as first_day
    from (
        select lineage_id, day, count(*) as n_sides
        from (
            select lineage_id, day, day_key from {{ days }}
            {%- if kept %}
            union all
            select lineage_id, day, day_key from {{ kept }} where segment_name = ''
            {%- endif %}
        ) as sides
        group by lineage_id, day, day_key
    ) as paired
    group by lineage_id
{% endmacro %}


{# The pre-hook of the signals where they are incremental. It leaves the rows that a table would keep. #}
{% macro _discard_changed_days() %}
    {%- if _is_building() and is_incremental() %}
    {%- set kept = _kept() %}
    delete from {{ this.render() }} as stored
    {%- if kept %}
    where not exists (
        select 1
        from ({{ _first_changes('(' ~ _watched_days() ~ ')', kept) }}) as changes
        where stored.lineage_id = changes.lineage_id and stored.day < changes.first_day
    )
    {%- endif %}
    {%- endif %}
{% endmacro %}
