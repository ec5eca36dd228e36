package function

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func xpathFunctions() []Function {
	functions := []Function{{Name: "xpath", Usage: "xpath(xml, path)", Help: "The texts and attribute values that an XPath expression selects.",
		Bind: inGo(types.Array(types.String), xpathValues, text, text)}}
	for name, t := range map[string]types.Type{
		"string": types.String, "boolean": types.Boolean, "short": types.Smallint, "int": types.Int, "long": types.Bigint,
		"float": types.Float, "double": types.Double, "number": types.Double,
	} {
		functions = append(functions, Function{Name: "xpath_" + name, Usage: "xpath_" + name + "(xml, path)", Help: "The value of an XPath expression, as " + t.String() + ".",
			Bind: inGo(t, xpathValue(t), text, text)})
	}
	return area("JSON, XML and URLs", functions...)
}

// evaluateXPath gives nil if the text or the path is empty. The parser reads no external entity.
func evaluateXPath(xml, path string) (result any, err error) {
	if xml == "" || path == "" {
		return nil, nil
	}
	document, err := xmlquery.Parse(strings.NewReader(xml))
	if err != nil {
		return nil, fmt.Errorf("xpath: %.60q is no XML: %w", xml, err)
	}
	expression, err := xpath.Compile(path)
	if err != nil {
		return nil, fmt.Errorf("xpath: %q is no XPath expression: %w", path, err)
	}
	defer func() {
		if cause := recover(); cause != nil { // how the library reports a wrong type
			err = fmt.Errorf("xpath: %q cannot be evaluated: %v", path, cause)
		}
	}()
	return expression.Evaluate(xmlquery.CreateXPathNavigator(document)), nil
}

func xpathValues(args []any) (any, error) {
	result, err := evaluateXPath(args[0].(string), args[1].(string))
	nodes, ok := result.(*xpath.NodeIterator)
	if result != nil && !ok {
		return nil, fmt.Errorf("xpath: %q selects no nodes; use xpath_string or xpath_double", args[1])
	}
	values := []any{}
	for ok && nodes.MoveNext() {
		if kind := nodes.Current().NodeType(); kind != xpath.ElementNode && kind != xpath.RootNode {
			values = append(values, nodes.Current().Value())
		}
	}
	return values, err
}

func xpathValue(t types.Type) goFunc {
	return func(args []any) (any, error) {
		result, err := evaluateXPath(args[0].(string), args[1].(string))
		if nodes, ok := result.(*xpath.NodeIterator); ok {
			if result = nodes.MoveNext(); t.Kind != types.KindBoolean && result == true {
				result = nodes.Current().Value()
			} else if t.Kind != types.KindBoolean {
				result = ""
			}
		}
		switch v := result.(type) {
		case string:
			if number, ok := value.ParseFloat(v, 64); t.IsNumeric() && ok {
				return value.Cast(number, types.Double, t), nil
			} else if t.IsNumeric() {
				return value.Cast(math.NaN(), types.Double, t), nil
			} else if t.Kind == types.KindBoolean {
				return v != "", nil
			}
		case bool:
			if t.IsText() {
				return fmt.Sprint(v), nil
			}
			return value.Cast(v, types.Boolean, t), nil
		case float64:
			if t.IsText() {
				return strconv.FormatFloat(v, 'f', -1, 64), nil
			} else if t.Kind == types.KindBoolean {
				return v != 0 && !math.IsNaN(v), nil
			}
			return value.Cast(v, types.Double, t), nil
		}
		return result, err
	}
}
