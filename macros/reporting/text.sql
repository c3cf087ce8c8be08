{# Pieces of messages, as SQL. #}

{% macro decimals(number, places=3) -%}
    coalesce({{ dbt_calibration.as_text('cast(' ~ number ~ ' as decimal(28, ' ~ places ~ '))') }}, 'unknown')
{%- endmacro %}


{% macro whole(number) -%}
    {{ dbt_calibration.decimals('floor(' ~ number ~ ' + 1e-6)', 0) }}
{%- endmacro %}


{% macro percent(share) -%}
    {{ dbt_calibration.decimals('100 * ' ~ share, 1) }} || '%'
{%- endmacro %}


{# A score of any size, short enough to read. #}
{% macro score_text(score) -%}
    case
        when abs({{ score }}) between 0.01 and 1e15 then {{ dbt_calibration.decimals(score) }}
        when abs({{ score }}) between 1e-5 and 0.01 then {{ dbt_calibration.decimals(score, 6) }}
        else {{ dbt_calibration.as_text(score) }}
    end
{%- endmacro %}
