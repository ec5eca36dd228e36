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
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func xpathFunctions() []Function {
	functions := []Function{{Name: "xpath", Usage: "xpath(xml, path)", Help: "The texts and attribute values that an XPath expression selects.",
		Bind: asKernel(types.Array(types.String), vector.Each2(xpathValues), text, text)}}
	for name, t := range map[string]types.Type{
		"string": types.String, "boolean": types.Boolean, "short": types.Smallint, "int": types.Int, "long": types.Bigint,
		"float": types.Float, "double": types.Double, "number": types.Double,
	} {
		functions = append(functions, Function{Name: "xpath_" + name, Usage: "xpath_" + name + "(xml, path)", Help: "The value of an XPath expression, as " + t.String() + ".",
			Bind: asKernel(t, vector.Each2(func(out *vector.Vector, xml, path string) error {
				result, err := evaluateXPath(xml, path)
				out.Add(xpathValue(result, t))
				return err
			}), text, text)})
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

func xpathValues(out *vector.Vector, xml, path string) error {
	result, err := evaluateXPath(xml, path)
	nodes, ok := result.(*xpath.NodeIterator)
	if result != nil && !ok {
		return fmt.Errorf("xpath: %q selects no nodes; use xpath_string or xpath_double", path)
	}
	for ok && nodes.MoveNext() {
		if kind := nodes.Current().NodeType(); kind != xpath.ElementNode && kind != xpath.RootNode {
			out.Members[0].AddText(nodes.Current().Value())
		}
	}
	out.AddMembers()
	return err
}

// xpathValue converts what the library gives, which may be of any of XPath's types.
func xpathValue(result any, t types.Type) any {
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
			return value.Cast(number, types.Double, t)
		} else if t.IsNumeric() {
			return value.Cast(math.NaN(), types.Double, t)
		} else if t.Kind == types.KindBoolean {
			return v != ""
		}
	case bool:
		if t.IsText() {
			return fmt.Sprint(v)
		}
		return value.Cast(v, types.Boolean, t)
	case float64:
		if t.IsText() {
			return strconv.FormatFloat(v, 'f', -1, 64)
		} else if t.Kind == types.KindBoolean {
			return v != 0 && !math.IsNaN(v)
		}
		return value.Cast(v, types.Double, t)
	}
	return result
}
