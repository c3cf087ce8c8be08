{# A boolean, a number or true/false/yes/no as a number. Null where it is none of those. #}
{% macro read_label(value) -%}
    coalesce(
        {{ dbt_calibration.read_number(value, may_be_boolean=true) }},
        case {{ dbt_calibration.read_word(value) }}
            when 'true' then 1 when 'yes' then 1 when 'false' then 0 when 'no' then 0
        end
    )
{%- endmacro %}


{# Null and blank both mean not labelled yet. #}
{% macro is_filled_in(value) -%}
    ({{ value }} is not null and {{ dbt_calibration.read_word(value) }} is distinct from '')
{%- endmacro %}


{# A scorer's label as a number, after its `classes` or `positive_label`. #}
{% macro scorer_label(scorer, value) -%}
    {%- if scorer.classes -%}
    {%- set outcome -%}
    case
        {%- for class in scorer.classes %}
        when {{ dbt_calibration.label_is(value, class) }} then {{ 1 if class == scorer['class'] else 0 }}
        {%- endfor %}
    end
    {%- endset -%}
    {{ dbt_calibration.as_double(outcome) }}
    {%- elif scorer.positive_label is not none -%}
    {%- set outcome -%}
    case
        when {{ dbt_calibration.label_is(value, scorer.positive_label) }} then 1
        when lower(trim({{ dbt_calibration.as_text(value) }})) not in ('', 'nan') then 0
    end
    {%- endset -%}
    {{ dbt_calibration.as_double(outcome) }}
    {%- else -%}
    {{ dbt_calibration.read_label(value) }}
    {%- endif -%}
{%- endmacro %}


{# A name that is a number or, in YAML, a boolean matches every spelling of that value. #}
{% macro label_is(value, name) -%}
    {%- if name is number or modules.re.fullmatch('-?(0|[1-9]\\d{0,8})', name) -%}
    {{ dbt_calibration.read_label(value) }} = {{ dbt_calibration.double_literal(name | float) }}
    {%- else -%}
    lower(trim({{ dbt_calibration.as_text(value) }})) = lower({{ dbt_calibration.text_literal(name | trim) }})
    {%- endif -%}
{%- endmacro %}


{# The sum of `value` times the weight to some power. Without weights the engine shares one sum among the powers. #}
{% macro weighted_sum(scorer, value=none, power=1) -%}
    {%- set factors = (['weight'] * power if scorer.weight else []) + ([value] if value else []) -%}
    {{ 'sum(' ~ factors | join(' * ') ~ ')' if factors else dbt_calibration.as_double('count(*)') }}
{%- endmacro %}
