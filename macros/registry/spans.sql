{# The order of a lineage's events. It is total, so even two builds at once leave exactly one of them last. #}
{% macro event_order(direction='asc') -%}
    partition by scorer, scorer_version, score_key
    order by event_no {{ direction }}, recorded_at {{ direction }}, entry_id {{ direction }}
{%- endmacro %}


{#
    A select of one row for each span of time in which a calibrator serves.

    `day_from` and `day_to` are day numbers that tile all time: the first span reaches back for ever, and
    the last forward to `no_day`, the day of a row that has none. `epoch` counts restarts of the drift windows.
#}
{% macro spans(registry, scorer=none) %}
    {%- set ordered = dbt_calibration.event_order() %}
    {%- set no_day = dbt_calibration.no_day() %}
    select
        *,
        case
            when span = 1 then -{{ no_day }}
            else coalesce({{ dbt_calibration.day_number('valid_from') }}, -{{ no_day }})
        end as day_from,
        case
            when is_last then {{ no_day }} + 1
            else coalesce({{ dbt_calibration.day_number('valid_to') }}, -{{ no_day }})
        end as day_to
    from (
        select
            scorer,
            scorer_version,
            score_key,
            calibrator_id,
            event,
            recorded_at,
            starts_on as valid_from,
            lead(starts_on) over ({{ ordered }}) as valid_to,
            row_number() over ({{ ordered }}) as span,
            lead(event) over ({{ ordered }}) is null as is_last,
            sum(restarts) over ({{ ordered }} rows unbounded preceding) as epoch
        from (
            select
                *,
                max(valid_from) over ({{ ordered }} rows unbounded preceding) as starts_on,
                case
                    when event in ('pin', 'unpin') then 1
                    when fit_from is not null and (fit_from is distinct from lag(fit_from) over ({{ ordered }})) then 1
                    else 0
                end as restarts
            from ({{ dbt_calibration.records(registry, 'event', scorer) }}) as events
            where is_served
        ) as served
    ) as bounded
{% endmacro %}


{% macro no_day() %}
    {{ return(4000000000) }}
{% endmacro %}


{# True unless the settings now give this row's scorer another score expression. #}
{% macro has_current_score(alias) -%}
    case
        {%- for scorer in dbt_calibration.scorers() %}
        when {{ alias }}.scorer = {{ dbt_calibration.text_literal(scorer.name) }}
            then {{ alias }}.score_key = '{{ scorer.score_key }}'
        {%- endfor %}
        when true then true
    end
{%- endmacro %}
